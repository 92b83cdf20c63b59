// How many programs have an attribute, and for how many it is a finite number.
// :param {attribute: 'wiring_length'}
MATCH (program:Program)
WITH program[$attribute] AS value
RETURN count(value) AS present,
       count(CASE WHEN value IS :: INTEGER | FLOAT THEN CASE WHEN value - value = 0 THEN 1 END END) AS numeric
