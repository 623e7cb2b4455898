// Only the inner loop is given
// the hardware counter.
void row_sums(int *restrict sums,
              const short *grid,
              int rows, int cols) {
  for (int r = 0; r < rows; r++) {
    int sum = 0;
    for (int c = 0; c < cols; c++)
      sum += grid[r * cols + c];
    sums[r] = sum;
  }
}
