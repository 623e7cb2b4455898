// The data may end this loop early,
// so no one count holds for it.
int copy_until(int *restrict out,
               const int *in,
               int stop, int n) {
  for (int i = 0; i < n; i++) {
    if (in[i] == stop)
      return i;
    out[i] = in[i];
  }
  return n;
}
