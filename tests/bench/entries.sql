-- Adds :count entries to a ledger: one every 30 seconds up to now, 200 to a session.
WITH RECURSIVE numbers (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < :count),
requests AS (
	SELECT n, (strftime('%s') - (:count - n) * 30) * 1000 AS asked_at,
		iif(n % 11 = 0, 'rejected', iif(n % 53 = 0, 'cancelled', 'approved')) AS outcome,
		CASE n % 7 WHEN 0 THEN 'user' WHEN 1 THEN 'rule' WHEN 2 THEN 'elsewhere' ELSE 'auto' END
			AS decider
	FROM numbers
)
INSERT INTO entries (key, kind, asked_at, settled_at, host_outcome, outcome, decider, hold, risk,
	verdict, host, session, title, cwd, tool, summary, reasons, arguments)
SELECT lower(hex(randomblob(16))), 'approval', asked_at, asked_at + n % 9000, outcome, outcome,
	decider, iif(decider = 'user', iif(n % 3 = 0, 'danger', 'mode'), ''),
	iif(n % 13 = 0, 'high', iif(n % 2 = 0, 'medium', 'low')), 'approve', '127.0.0.1:3080',
	'session-' || (n / 200), 'Task ' || (n / 200), '/src/api', 'bash', 'make test-' || (n % 40),
	'["Runs tests"]', '{"command":"make test-' || (n % 40) || '"}'
FROM requests;
