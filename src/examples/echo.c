// What is stored is loaded again three
// iterations later. Make the 3 a 1,
// and watch II rise.
void echo(int n, float *a, float k)
{
  for (int i = 0; i < n; i++)
    a[i + 3] = a[i] * k + 1;
}
