// A schedule has no room for a branch.
// The If-convert chapter turns this one
// into a guard on the store.
void boost(int n, float k, float limit,
    float *a, float *restrict b)
{
  for (int i = 0; i < n; i++) {
    float x = a[i];
    if (x < limit)
      b[i] = x * k;
  }
}
