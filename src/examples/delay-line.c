// One load serves three iterations:
// see its edges of distance 1 and 2.
void smooth(int n, float k,
    float *x, float *restrict y)
{
  float x1 = 0, x2 = 0;
  for (int i = 0; i < n; i++) {
    float x0 = x[i];
    y[i] = x0 + x1 * k + x2;
    x2 = x1;
    x1 = x0;
  }
}
