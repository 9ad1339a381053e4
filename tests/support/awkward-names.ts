/** Names that something would obey, if it took them for more than text. Each begins differently. */
export const awkwardNames = [
  "<img src=x onerror=ran=1>",
  "=1+1",
  "__proto__",
  "</text><script>ran=1</script>",
  '"=2+2"',
  "+A1",
  "-B1*2",
  "@SUM(C1)",
  "\t=3+3",
  "\r=4+4",
  "$\\input{x}$",
  "%s%n%d",
  "a##b",
  "javascript:ran=1",
  "x'); drop table t;--",
  "&lt;b&gt; ]]> $&",
  "constructor",
  "back\\",
];

/** Whether a spreadsheet would work a cell out. */
export const isFormula = (cell) =>
  /^(?:\s*[=+\-@]|[\t\r])/.test(cell) && Number.isNaN(Number(cell));
