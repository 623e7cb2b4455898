// Each sample needs the one that was
// stored two iterations ago. Change
// the 2 to a 4, and four lanes fit.
void echo(int n, float *x) {
  for (int i = 0; i < n; i++)
    x[i] += 0.5f * x[i - 2];
}
