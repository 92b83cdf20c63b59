// The ten programs of the network that one is most likely to be taken for, after ten trials.
// :param {program: 'A10-B01'}
MATCH (source:Program)
WHERE source.name = $program OR source.rank = $program
MATCH (source)-[link:CONFUSED_WITH]->(program)
RETURN program, link.probability AS probability
ORDER BY probability DESC, program.rank
