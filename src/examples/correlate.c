// Long latencies and eight units make
// a deep pipeline. The pragma promises
// enough iterations to fill it.
q31_t correlate(int n,
    const q15_t *x, const q15_t *h)
{
  q31_t sum = 0;
  #pragma MUST_ITERATE(16)
  for (int i = 0; i < n; i++)
    sum += x[i] * h[i];
  return sum;
}
