// The server's accounts.
SHOW USERS YIELD user
