// Each addition waits for the last one:
// look for the cycle in the graph.
float dot(int n, float *a, float *b)
{
  float sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}
