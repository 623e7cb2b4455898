// The break is decided long before the
// store above it is done. On the way out,
// both that and older stores must finish.
int scale_until(int n, float k,
    const float *restrict x,
    const int *restrict last,
    float *restrict y)
{
  int i;
  for (i = 0; i < n; i++) {
    y[i] = (x[i] * k + 1) * x[i];
    if (last[i])
      break;
  }
  return i;
}
