// Unrotated, the loop tests i < n
// at its top, not in its latch.
void triple(int *restrict out,
            const int *in, int n) {
  for (int i = 0; i < n; i++)
    out[i] = 3 * in[i];
}
