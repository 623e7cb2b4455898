// Eight samples at a time. n need not
// be a multiple of eight.
void offset(int n, short level,
            short *restrict x) {
  for (int i = 0; i < n; i++)
    x[i] += level;
}
