// Click in a loop to see its schedule.
// The division blocks its unit.
void normalise(int n, float *a,
    float *restrict b)
{
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i];

  for (int i = 0; i < n; i++)
    b[i] = a[i] / sum;
}
