// Fixed point on a DSP. Memory takes
// slots 0 and 1, and multiplies take
// 2 and 3. Compare with the TI C674x.
void mix(int n, q15_t g, q15_t h,
    const q15_t *a, const q15_t *b,
    q15_t *restrict y)
{
  for (int i = 0; i < n; i++)
    y[i] = (g * a[i] + h * b[i]) >> 15;
}
