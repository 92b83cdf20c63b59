// The keys of the graph.
CREATE CONSTRAINT atlas_program_name IF NOT EXISTS FOR (program:Program) REQUIRE program.name IS UNIQUE;
CREATE CONSTRAINT atlas_program_rank IF NOT EXISTS FOR (program:Program) REQUIRE program.rank IS UNIQUE;
CREATE CONSTRAINT atlas_mutation_code IF NOT EXISTS FOR (mutation:Mutation) REQUIRE mutation.code IS UNIQUE;
