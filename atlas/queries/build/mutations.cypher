// Add the words for each mutation's code.
UNWIND range(0, size($code) - 1) AS at
CREATE (:Mutation {code: $code[at], words: $words[at]})
