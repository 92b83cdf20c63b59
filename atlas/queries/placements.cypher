// Where matches lie in the atlas: those whose ids are in `matches`, or if it is null all but the stale.
// The four masses sum to 1: on stored candidates in the network, outside it, and too large for this
// atlas, and on programs that the match did not keep. Without a strategy there is no place at all.
// nearest_network.cypher gives the way back for a best program outside the network.
// :param {matches: null}
MATCH (found:Match)-[:OF]->(subject:Subject)
WHERE coalesce(found.id IN $matches, NOT found.stale)
CALL (found) {
  WITH found.candidate_name AS names, found.candidate_posterior AS posteriors
  WHERE found.verdict = 'strategy'
  UNWIND range(0, size(names) - 1) AS at
  OPTIONAL MATCH (program:Program {name: names[at]})
  WITH program, posteriors[at] AS mass
  RETURN sum(CASE WHEN program:Network THEN mass ELSE 0.0 END) AS inside,
         sum(CASE WHEN NOT program:Network THEN mass ELSE 0.0 END) AS outside,
         sum(CASE WHEN program IS NULL THEN mass ELSE 0.0 END) AS absent,
         sum(CASE WHEN program:BehaviorallyBayesian THEN mass ELSE 0.0 END) AS bayesian,
         sum(mass * program.reward) AS earned
}
WITH *, CASE found.verdict WHEN 'strategy' THEN 1 END AS counted,
     CASE found.verdict WHEN 'strategy' THEN found.candidate_name[0] END AS name
OPTIONAL MATCH (best:Program {name: name})
RETURN subject.name AS subject, found.verdict AS verdict, name AS best,
       counted * found.candidate_posterior[0] AS posterior,
       CASE WHEN name IS NULL THEN 'no strategy' WHEN best IS NULL THEN 'not in atlas'
            WHEN best:Network THEN 'in network' ELSE 'outside network' END AS standing,
       best.reward AS reward, CASE WHEN inside + outside > 0.5 THEN earned / (inside + outside) END AS mean_reward,
       counted * bayesian AS mass_bayesian, counted * inside AS mass_in_network,
       counted * outside AS mass_outside, counted * absent AS mass_not_in_atlas,
       counted * CASE WHEN inside + outside + absent < 1 THEN 1 - inside - outside - absent ELSE 0.0 END AS mass_left_out,
       found.model AS model, found.stale AS stale, found.id AS id
ORDER BY subject, id
