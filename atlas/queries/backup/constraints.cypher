// The constraints, as the statements that make them.
SHOW CONSTRAINTS YIELD name, createStatement
RETURN name, createStatement AS statement
