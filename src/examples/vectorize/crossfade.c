// C does this arithmetic in 32 bits,
// but 16 give the same bytes. So a
// vector holds 8 pixels, not 4.
typedef unsigned char pixel;

void crossfade(int n,
    const pixel *restrict a,
    const pixel *restrict b,
    pixel *restrict out) {
  for (int i = 0; i < n; i++)
    out[i] = (3 * a[i] + b[i]) >> 2;
}
