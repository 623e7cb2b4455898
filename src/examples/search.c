// The loop may leave before a[i + 1],
// which may not exist. Compare the two
// targets: only one can load it early.
int search(int n, const int *a, int key)
{
  for (int i = 0; i < n; i++)
    if (a[i] == key)
      return i;
  return -1;
}
