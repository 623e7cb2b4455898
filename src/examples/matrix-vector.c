// Only the inner loop is pipelined. It
// fills and drains once for each row.
void matvec(int rows, int m[][8],
    int *v, int *restrict out)
{
  for (int r = 0; r < rows; r++) {
    int sum = 0;
    for (int c = 0; c < 8; c++)
      sum += m[r][c] * v[c];
    out[r] = sum;
  }
}
