// A long chain and no recurrence make
// many stages. Watch them move in Peel.
void horner(int n,
    const float *restrict x,
    float *restrict y)
{
  for (int i = 0; i < n; i++) {
    float t = x[i];
    y[i] = (5 * t + 4) * t + 3;
  }
}
