// y is made before the if, but only
// the code after it reads y.
void gain(int n, float k,
    const float *restrict a,
    float *restrict b,
    float *restrict c)
{
  for (int i = 0; i < n; i++) {
    float y = a[i] * k + 1;
    if (b[i] < 0)
      b[i] = 0;
    c[i] = y;
  }
}
