// The if may overwrite a[i], so a
// second load might not find old.
void clip(int n,
    int *restrict a,
    int *restrict twice)
{
  for (int i = 0; i < n; i++) {
    int old = a[i];
    if (old < 0)
      a[i] = 0;
    twice[i] = old * 2;
  }
}
