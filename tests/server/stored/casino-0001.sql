BEGIN TRANSACTION;
CREATE TABLE accounts (
	name TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	cents BIGINT NOT NULL, 
	PRIMARY KEY (name, currency), 
	CONSTRAINT no_overdraft CHECK (cents >= 0 OR name IN ('house', 'cashier'))
)
 WITHOUT ROWID

;
INSERT INTO "accounts" VALUES('cashier','EUR',-1000000);
INSERT INTO "accounts" VALUES('cashier','USD',-1000000);
INSERT INTO "accounts" VALUES('house','EUR',1000);
INSERT INTO "accounts" VALUES('house','USD',-501950);
INSERT INTO "accounts" VALUES('meter:caribbean-poker','USD',500150);
INSERT INTO "accounts" VALUES('stakes:1','USD',1000);
INSERT INTO "accounts" VALUES('stakes:2','EUR',500);
INSERT INTO "accounts" VALUES('wallet:1','USD',1000800);
INSERT INTO "accounts" VALUES('wallet:2','EUR',998500);
CREATE TABLE actions (
	player_id BIGINT NOT NULL, 
	id TEXT NOT NULL, 
	table_id BIGINT NOT NULL, 
	version BIGINT NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (player_id, id)
)
 WITHOUT ROWID

;
INSERT INTO "actions" VALUES(1,'0b3e101237f24924973b00caf684fd15',1,10,'3be3794fefb3f8d2');
INSERT INTO "actions" VALUES(1,'0f1f93fec42e4ab2989fe35791835db1',1,11,'b138d159c6467d86');
INSERT INTO "actions" VALUES(1,'3276e4ff177546a782c9717dc847390d',1,5,'a7433851f4bdc2f4');
INSERT INTO "actions" VALUES(1,'644e686cb8034b2fb0c3aa198458eaea',1,17,'4cd941f2aeeae098');
INSERT INTO "actions" VALUES(1,'7e30b6bcec24482ab2a633331a4ed50e',1,15,'9e6be2f7d1ab9549');
INSERT INTO "actions" VALUES(1,'90d20b73fac440739cfd94f604fea58f',1,3,'55301fed4ba0e077');
INSERT INTO "actions" VALUES(1,'9dfe000e6f7c4f3daa1082852d0c1eba',1,18,'e414857e07ca4903');
INSERT INTO "actions" VALUES(1,'a84d77c0e70b4c528bd558d15e5038cf',1,4,'7f305461b2e9199d');
INSERT INTO "actions" VALUES(1,'e1e01b7146de4757b3d1ae8920fb9d12',1,8,'e35236189203aaf7');
INSERT INTO "actions" VALUES(1,'ebeb21de154e4edcb1e419561700d4ef',1,12,'7197ff311347174a');
INSERT INTO "actions" VALUES(2,'0803ca7a6b59430ba1172e4d6fb19269',1,6,'2302e8da21d5ad44');
INSERT INTO "actions" VALUES(2,'1c91d337a57740e4af2a7cf855d362af',1,21,'c4e572d4e3440945');
INSERT INTO "actions" VALUES(2,'51f66f74e4c94e99a722b22674f8e734',1,9,'fcc4b283f6bcb598');
INSERT INTO "actions" VALUES(2,'81346f35cda74d2288cf219acdd3b089',1,20,'ad3488f80838ce3c');
INSERT INTO "actions" VALUES(2,'897c98c975bf4bb7b870aea64f98c925',1,14,'31e01b607f9e1016');
INSERT INTO "actions" VALUES(2,'b3299c8b4855403a845bc330ae961f14',1,19,'427a08493f00eeec');
INSERT INTO "actions" VALUES(2,'b9b930544aa248e88ea269a83bef9e63',1,16,'4047f20d74769dcf');
INSERT INTO "actions" VALUES(2,'e1f93e5271cb411fa84820375d9d8435',1,13,'54ea74604085abe4');
INSERT INTO "actions" VALUES(2,'ed7bd4942be2408b98f57c8651ce7822',1,7,'b4366e3542cbea60');
CREATE TABLE chat (
	id INTEGER NOT NULL, 
	table_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	at_ms BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE entries (
	id INTEGER NOT NULL, 
	at_ms BIGINT NOT NULL, 
	cents BIGINT NOT NULL, 
	source TEXT NOT NULL, 
	target TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	wager TEXT, 
	rate TEXT, 
	table_id BIGINT, 
	round BIGINT, 
	player_id BIGINT, 
	balance_cents BIGINT, 
	PRIMARY KEY (id), 
	CONSTRAINT moves_money CHECK (cents > 0 AND source <> target)
);
INSERT INTO "entries" VALUES(1,1798176632745,500000,'house','meter:caribbean-poker','USD','seed',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(2,1798176635513,1000000,'cashier','wallet:1','USD','welcome',NULL,NULL,NULL,NULL,1,1000000);
INSERT INTO "entries" VALUES(3,1798176635879,1000000,'cashier','wallet:2','EUR','welcome',NULL,NULL,NULL,NULL,2,1000000);
INSERT INTO "entries" VALUES(4,1798176636100,1000,'wallet:1','stakes:1','USD','stake','ante',NULL,1,1,1,999000);
INSERT INTO "entries" VALUES(5,1798176636291,100,'wallet:1','stakes:1','USD','stake','progressive',NULL,1,1,1,998900);
INSERT INTO "entries" VALUES(6,1798176636651,500,'wallet:2','stakes:2','EUR','stake','ante',NULL,1,1,2,999500);
INSERT INTO "entries" VALUES(7,1798176636955,2000,'wallet:1','stakes:1','USD','stake','raise',NULL,1,1,1,996900);
INSERT INTO "entries" VALUES(8,1798176637101,1000,'stakes:1','wallet:1','USD','return','ante',NULL,1,1,1,997900);
INSERT INTO "entries" VALUES(9,1798176637101,1000,'house','wallet:1','USD','win','ante',NULL,1,1,1,998900);
INSERT INTO "entries" VALUES(10,1798176637101,2000,'stakes:1','wallet:1','USD','return','raise',NULL,1,1,1,1000900);
INSERT INTO "entries" VALUES(11,1798176637101,500,'stakes:2','house','EUR','loss','ante',NULL,1,1,NULL,NULL);
INSERT INTO "entries" VALUES(12,1798176637101,100,'stakes:1','house','USD','loss','progressive',NULL,1,1,NULL,NULL);
INSERT INTO "entries" VALUES(13,1798176637101,75,'house','meter:caribbean-poker','USD','contribution','progressive',NULL,1,1,NULL,NULL);
INSERT INTO "entries" VALUES(14,1798176637342,1000,'wallet:1','stakes:1','USD','stake','ante',NULL,1,2,1,999900);
INSERT INTO "entries" VALUES(15,1798176637486,100,'wallet:1','stakes:1','USD','stake','progressive',NULL,1,2,1,999800);
INSERT INTO "entries" VALUES(16,1798176637768,500,'wallet:2','stakes:2','EUR','stake','ante',NULL,1,2,2,999000);
INSERT INTO "entries" VALUES(17,1798176638050,2000,'wallet:1','stakes:1','USD','stake','raise',NULL,1,2,1,997800);
INSERT INTO "entries" VALUES(18,1798176638135,1000,'stakes:1','wallet:1','USD','return','ante',NULL,1,2,1,998800);
INSERT INTO "entries" VALUES(19,1798176638135,1000,'house','wallet:1','USD','win','ante',NULL,1,2,1,999800);
INSERT INTO "entries" VALUES(20,1798176638135,2000,'stakes:1','wallet:1','USD','return','raise',NULL,1,2,1,1001800);
INSERT INTO "entries" VALUES(21,1798176638135,500,'stakes:2','house','EUR','loss','ante',NULL,1,2,NULL,NULL);
INSERT INTO "entries" VALUES(22,1798176638135,100,'stakes:1','house','USD','loss','progressive',NULL,1,2,NULL,NULL);
INSERT INTO "entries" VALUES(23,1798176638135,75,'house','meter:caribbean-poker','USD','contribution','progressive',NULL,1,2,NULL,NULL);
INSERT INTO "entries" VALUES(24,1798176638244,1000,'wallet:1','stakes:1','USD','stake','ante',NULL,1,3,1,1000800);
INSERT INTO "entries" VALUES(25,1798176638524,500,'wallet:2','stakes:2','EUR','stake','ante',NULL,1,3,2,998500);
CREATE TABLE feed (
	sequence BIGINT NOT NULL, 
	note TEXT NOT NULL, 
	PRIMARY KEY (sequence)
);
CREATE TABLE game_tables (
	id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	state TEXT NOT NULL, 
	service TEXT NOT NULL, 
	tier BIGINT NOT NULL, 
	room BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	in_play BOOLEAN NOT NULL, 
	opener_id BIGINT, 
	deadline_ms BIGINT, 
	PRIMARY KEY (id), 
	CONSTRAINT tables_by_room UNIQUE (game, tier, room, number)
);
INSERT INTO "game_tables" VALUES(1,'caribbean-poker','e4dfd7e5f692c346cf5eb9eb1ce75e1c85130841389a516fe7e1ec1a088da3d9','{"format":"housepoker-table","version":1,"rules_fingerprint":"e4dfd7e5f692c346cf5eb9eb1ce75e1c85130841389a516fe7e1ec1a088da3d9","deck":{"kind":"host"},"state":{"round_number":3,"version":21,"seats":{"1":{"number":1,"player":"1","name":"Ann","currency":"USD","balance_cents":1000800,"status":"ready","last_stakes":[{"box":1,"wager":"ante","cents":1000}],"steps":10},"2":{"number":2,"player":"2","name":"Zoë","currency":"EUR","balance_cents":998500,"status":"ready","last_stakes":[{"box":2,"wager":"ante","cents":500}],"steps":9}},"offer":"closed","round":{"number":3,"seed":"14518d9fcc291346d1680f73c7283435e3978cbc88016a07ce52b543f5580009","deck":["Kd","8s","4s","Td","As","Ac","3c","Qc","3h","Jd","Ks","4c","8c","5c","2c"],"dealer":["4s","Ac","3h","4c","2c"],"hands":[{"seat":1,"box":1,"player":"1","name":"Ann","currency":"USD","stakes_cents":{"ante":1000},"dealt":["Kd","Td","3c","Jd","8c"],"cards":["Kd","Td","3c","Jd","8c"]},{"seat":2,"box":2,"player":"2","name":"Zoë","currency":"EUR","stakes_cents":{"ante":500},"dealt":["8s","As","Qc","Ks","5c"],"cards":["8s","As","Qc","Ks","5c"],"decision":"fold"}],"moves":[{"box":2,"decision":"fold"}]},"house_cents":{"USD":-1950,"EUR":1000}},"meter":{"microcents":500150000000,"rates":{"EUR":"0.90","GBP":"0.80"}},"sha256":"76e2ae1cbd3363d97645ab7301aaf30238ac3d29d4be0c7949651ee5453aae67"}','{"server_seed":"027ca5e22b3a018b2bd3de78241846711073acd095475006055e8aa4629d6c8b","client_seeds":{},"turn":"3.deciding.closed","turn_ms":86400000,"misses":{},"seated":{"1":{"id":1,"name":"Ann","role":"player","currency":"USD"},"2":{"id":2,"name":"Zoë","role":"guest","currency":"EUR"}},"admissions":{},"opened_ms":1798176635697}',0,1,1,1,NULL,1798263038648);
INSERT INTO "game_tables" VALUES(2,'caribbean-poker','e4dfd7e5f692c346cf5eb9eb1ce75e1c85130841389a516fe7e1ec1a088da3d9','{"format":"housepoker-table","version":1,"rules_fingerprint":"e4dfd7e5f692c346cf5eb9eb1ce75e1c85130841389a516fe7e1ec1a088da3d9","deck":{"kind":"host"},"state":{},"meter":{"microcents":500000000000,"rates":{"EUR":"0.90","GBP":"0.80"}},"sha256":"8d67994924b65b29fe910de10bcf47377d64f6b3b379fe26acef335e881cc48b"}','{"server_seed":"aae2f5ff7c336870bef4fe5834f4cfebf44b7a5322e8578b92ee77cbe2fd60a1","client_seeds":{},"turn":null,"turn_ms":0,"misses":{},"seated":{},"admissions":{},"opened_ms":0}',0,1,2,0,NULL,NULL);
CREATE TABLE games (
	name TEXT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "games" VALUES('caribbean-poker','e4dfd7e5f692c346cf5eb9eb1ce75e1c85130841389a516fe7e1ec1a088da3d9',0);
CREATE TABLE housepoker_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT housepoker_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "housepoker_version" VALUES('0001');
CREATE TABLE jackpots (
	name TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	status TEXT NOT NULL, 
	microcents BIGINT NOT NULL, 
	notice TEXT, 
	successor TEXT, 
	PRIMARY KEY (name)
);
INSERT INTO "jackpots" VALUES('caribbean-poker','USD','open',500150000000,NULL,NULL);
CREATE TABLE meter_moves (
	id INTEGER NOT NULL, 
	jackpot TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	before_microcents BIGINT NOT NULL, 
	after_microcents BIGINT NOT NULL, 
	table_id BIGINT, 
	round BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "meter_moves" VALUES(1,'caribbean-poker','seed',0,500000000000,NULL,NULL);
INSERT INTO "meter_moves" VALUES(2,'caribbean-poker','round',500000000000,500075000000,1,1);
INSERT INTO "meter_moves" VALUES(3,'caribbean-poker','round',500075000000,500150000000,1,2);
CREATE TABLE operations (
	id INTEGER NOT NULL, 
	at_ms BIGINT NOT NULL, 
	operator_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	role TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	password_hash TEXT, 
	created_ms BIGINT NOT NULL, 
	seen_ms BIGINT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT players_by_name UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ann','ann','player','USD','$argon2id$v=19$m=65536,t=3,p=4$BrxPMR0FtNCYkmbkZe+jMQ$vzBNFyAEDbKubCeEjOM61bFflczTrKEcwwN7/GWuOCg',1798176635513,1798176635513);
INSERT INTO "players" VALUES(2,'Zoë','zoë','guest','EUR',NULL,1798176635879,1798176635879);
CREATE TABLE plays (
	id INTEGER NOT NULL, 
	player_id BIGINT NOT NULL, 
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	staked_cents BIGINT NOT NULL, 
	net_cents BIGINT NOT NULL, 
	hands BIGINT NOT NULL, 
	ante_cents BIGINT NOT NULL, 
	main_staked_cents BIGINT NOT NULL, 
	main_net_cents BIGINT NOT NULL, 
	side_staked_cents BIGINT NOT NULL, 
	side_net_cents BIGINT NOT NULL, 
	currency TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "plays" VALUES(1,1,1,1,3100,900,1,1000,3000,1000,100,-100,'USD');
INSERT INTO "plays" VALUES(2,2,1,1,500,-500,1,500,500,-500,0,0,'EUR');
INSERT INTO "plays" VALUES(3,1,1,2,3100,900,1,1000,3000,1000,100,-100,'USD');
INSERT INTO "plays" VALUES(4,2,1,2,500,-500,1,500,500,-500,0,0,'EUR');
CREATE TABLE rates (
	base TEXT NOT NULL, 
	quote TEXT NOT NULL, 
	rate TEXT NOT NULL, 
	PRIMARY KEY (base, quote)
);
INSERT INTO "rates" VALUES('EUR','USD','1.10');
INSERT INTO "rates" VALUES('EUR','GBP','0.85');
INSERT INTO "rates" VALUES('USD','EUR','0.90');
INSERT INTO "rates" VALUES('USD','GBP','0.80');
INSERT INTO "rates" VALUES('GBP','USD','1.25');
INSERT INTO "rates" VALUES('GBP','EUR','1.20');
CREATE TABLE reports (
	id INTEGER NOT NULL, 
	table_id BIGINT NOT NULL, 
	round BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	at_ms BIGINT NOT NULL, 
	reason TEXT NOT NULL, 
	accused TEXT, 
	resolved BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE rounds (
	id INTEGER NOT NULL, 
	table_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	at_ms BIGINT NOT NULL, 
	fingerprint TEXT NOT NULL, 
	commitment TEXT NOT NULL, 
	server_seed TEXT NOT NULL, 
	client_seeds TEXT NOT NULL, 
	history TEXT NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT rounds_by_table UNIQUE (table_id, number)
);
INSERT INTO "rounds" VALUES(1,1,1,1798176637101,'e4dfd7e5f692c346cf5eb9eb1ce75e1c85130841389a516fe7e1ec1a088da3d9','d2a7d2c890c0e1f8d28ad3e6cdd3e83ce74cc9ed1a1236fd22fe1e89f7ff7eaa','62c9da770e7acb3adfc183fa0c23c7a07c89f1e717abfaa51917b422acf4ebae','{"1":"ann-0","2":"lucky_7"}','{"version":1,"tier":0,"round":{"number":1,"seed":"03eb1b15325dbad7a43232cfd1efaa06b457364879b53d00f9b44bbba9c492fe","deck":["Qs","Ac","Qc","5h","8c","Ks","3h","Ah","9d","5c","4c","6c","9s","Kc","8d"],"dealer":["Qc","Ks","9d","6c","8d"],"hands":[{"seat":1,"box":1,"player":"1","name":"Ann","currency":"USD","stakes_cents":{"ante":1000,"progressive":100,"raise":2000},"dealt":["Qs","5h","3h","5c","9s"],"cards":["Qs","5h","3h","5c","9s"],"rate":"1","decision":"raise","discard":null,"outcome":"dealer_does_not_qualify","results":[{"wager":"ante","outcome":"win","stake_cents":1000,"net_cents":1000,"reason":"The dealer has no game, and does not qualify: the ante wins 1 to 1.","line":null,"commission_cents":0},{"wager":"raise","outcome":"push","stake_cents":2000,"net_cents":0,"reason":"The raise is returned when the dealer does not qualify.","line":null,"commission_cents":0},{"wager":"progressive","outcome":"loss","stake_cents":100,"net_cents":-100,"reason":"The five cards win no progressive prize.","line":null,"commission_cents":0}]},{"seat":2,"box":2,"player":"2","name":"Zoë","currency":"EUR","stakes_cents":{"ante":500},"dealt":["Ac","8c","Ah","4c","Kc"],"cards":["Ac","8c","Ah","4c","Kc"],"rate":null,"decision":"fold","discard":null,"outcome":"fold","results":[{"wager":"ante","outcome":"loss","stake_cents":500,"net_cents":-500,"reason":"A fold gives up the ante.","line":null,"commission_cents":0}]}],"banker":null,"cover_cents":0,"moves":[{"box":1,"decision":"raise","cards":[],"absent":false},{"box":2,"decision":"fold","cards":[],"absent":false}],"status":"settled","offenders":[],"meter_currency":"USD","meter_before_microcents":500000000000,"meter_after_microcents":500075000000}}');
INSERT INTO "rounds" VALUES(2,1,2,1798176638135,'e4dfd7e5f692c346cf5eb9eb1ce75e1c85130841389a516fe7e1ec1a088da3d9','1c8a56d9d89619e8fd43f8b92a0790c2f78583a5008f1251b5321a28479980e2','c3e5eb01f062a602fb2bf2c1296e66b664e9e18221c36246bbb007daa3d6a2c3','{"1":"ann-1","2":"lucky_7"}','{"version":1,"tier":0,"round":{"number":2,"seed":"d5402459551ac50ddfdf48a1668ca4e28d9e28b25c0435995a1a649dfd80543b","deck":["8c","5d","Tc","Ac","Qh","2h","Td","3d","7h","7d","Kd","6h","Ah","Js","8s"],"dealer":["Tc","2h","7h","6h","8s"],"hands":[{"seat":1,"box":1,"player":"1","name":"Ann","currency":"USD","stakes_cents":{"ante":1000,"progressive":100,"raise":2000},"dealt":["8c","Ac","Td","7d","Ah"],"cards":["8c","Ac","Td","7d","Ah"],"rate":"1","decision":"raise","discard":null,"outcome":"dealer_does_not_qualify","results":[{"wager":"ante","outcome":"win","stake_cents":1000,"net_cents":1000,"reason":"The dealer has no game, and does not qualify: the ante wins 1 to 1.","line":null,"commission_cents":0},{"wager":"raise","outcome":"push","stake_cents":2000,"net_cents":0,"reason":"The raise is returned when the dealer does not qualify.","line":null,"commission_cents":0},{"wager":"progressive","outcome":"loss","stake_cents":100,"net_cents":-100,"reason":"The five cards win no progressive prize.","line":null,"commission_cents":0}]},{"seat":2,"box":2,"player":"2","name":"Zoë","currency":"EUR","stakes_cents":{"ante":500},"dealt":["5d","Qh","3d","Kd","Js"],"cards":["5d","Qh","3d","Kd","Js"],"rate":null,"decision":"fold","discard":null,"outcome":"fold","results":[{"wager":"ante","outcome":"loss","stake_cents":500,"net_cents":-500,"reason":"A fold gives up the ante.","line":null,"commission_cents":0}]}],"banker":null,"cover_cents":0,"moves":[{"box":1,"decision":"raise","cards":[],"absent":false},{"box":2,"decision":"fold","cards":[],"absent":false}],"status":"settled","offenders":[],"meter_currency":"USD","meter_before_microcents":500075000000,"meter_after_microcents":500150000000}}');
CREATE TABLE rule_sets (
	fingerprint TEXT NOT NULL, 
	document TEXT NOT NULL, 
	PRIMARY KEY (fingerprint)
);
INSERT INTO "rule_sets" VALUES('e4dfd7e5f692c346cf5eb9eb1ce75e1c85130841389a516fe7e1ec1a088da3d9','{"format": 1, "name": "caribbean-poker", "title": "Caribbean Poker", "description": "Caribbean Stud at shared tables, with a progressive bet and a payout cap.", "family": "stud", "seats": 5, "limits": [{"minimum": 1, "maximum": 100}, {"minimum": 5, "maximum": 500}], "max_payout": 25000, "boxes": 1, "table_boxes": 1, "paytable": {"royal_flush": 100, "straight_flush": 50, "four_of_a_kind": 20, "full_house": 7, "flush": 5, "straight": 4, "three_of_a_kind": 3, "two_pair": 2, "pair": 1, "high_card": 1}, "exchange": null, "bonus": null, "jackpot": {"bet": 1, "contribution": "75%", "seed": 5000, "currency": null, "fold_forfeits": true, "prizes_from_meter": true, "top_up": true, "meter_shares": {"royal_flush": "100%", "straight_flush": "10%"}, "fixed_prizes": {"four_of_a_kind": 500, "full_house": 100, "flush": 50}}}');
CREATE TABLE seats (
	table_id BIGINT NOT NULL, 
	seat BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(player_id) REFERENCES players (id), 
	FOREIGN KEY(table_id) REFERENCES game_tables (id), 
	CONSTRAINT seats_by_player UNIQUE (player_id, table_id)
);
INSERT INTO "seats" VALUES(1,1,1);
INSERT INTO "seats" VALUES(1,2,2);
CREATE TABLE sessions (
	token_hash TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	expires_ms BIGINT NOT NULL, 
	PRIMARY KEY (token_hash), 
	FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE INDEX chat_by_table ON chat (table_id, id);
CREATE INDEX entries_by_player ON entries (player_id, id) WHERE player_id IS NOT NULL;
CREATE INDEX players_by_seen ON players (seen_ms);
CREATE INDEX plays_by_player ON plays (player_id, id);
CREATE TRIGGER entries_no_update BEFORE update ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER entries_no_delete BEFORE delete ON entries BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER rounds_no_update BEFORE update ON rounds BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER rounds_no_delete BEFORE delete ON rounds BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER plays_no_update BEFORE update ON plays BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER plays_no_delete BEFORE delete ON plays BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER meter_moves_no_update BEFORE update ON meter_moves BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER meter_moves_no_delete BEFORE delete ON meter_moves BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER operations_no_update BEFORE update ON operations BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER operations_no_delete BEFORE delete ON operations BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
COMMIT;
