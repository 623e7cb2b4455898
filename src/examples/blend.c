// The last add needs x[i] again,
// after newer ones have been loaded.
void blend(int n, int k,
    const int *restrict x,
    int *restrict y)
{
  for (int i = 0; i < n; i++)
    y[i] = x[i] + ((k - x[i]) >> 2);
}
