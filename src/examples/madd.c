// No iteration needs another, so only
// the units limit the overlap.
void madd(int n, float k,
    const float *restrict a,
    const float *restrict b,
    float *restrict c)
{
  for (int i = 0; i < n; i++)
    c[i] = a[i] * b[i] + k;
}
