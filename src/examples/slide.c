// A loop as a slide gives it. The note
// below says what was assumed.
for (i = 0; i < n; i++)
  a[i] = b[i] * c;
