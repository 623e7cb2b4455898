// c may overlap a or b: find the edges
// from the store back to the loads.
// Then write "restrict" before c.
void madd(int n, float k,
    float *a, float *b, float *c)
{
  for (int i = 0; i < n; i++)
    c[i] = a[i] * b[i] + k;
}
