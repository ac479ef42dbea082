-- The `gnuplot` package.
return (...).import('gnuplot', {})
