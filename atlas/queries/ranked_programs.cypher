// The programs in a range of ranks. Each size is one such range.
// :param {first: 0, last: 24}
MATCH (program:Program)
WHERE $first <= program.rank <= $last
RETURN program
ORDER BY program.rank
