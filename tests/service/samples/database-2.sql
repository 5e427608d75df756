BEGIN TRANSACTION;
CREATE TABLE events (
	game_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	body JSON NOT NULL, 
	PRIMARY KEY (game_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('459c4b5a9ba209c753f4fdce',1,'{"seat": 0, "move": {"play": "same", "cards": {"green": 2}}, "receipt": "6d1cdd546380b6e15889eb011023f3198d7b7e0a319860b87a1230420c5d28db"}');
INSERT INTO "events" VALUES('459c4b5a9ba209c753f4fdce',2,'{"seat": 1, "assigned_bot": "greedy", "failed_bot": "expert"}');
INSERT INTO "events" VALUES('459c4b5a9ba209c753f4fdce',3,'{"seat": 1, "move": {"play": "same", "cards": {"orange": 2}}}');
INSERT INTO "events" VALUES('9389ce5093648f5d18a2e882',1,'{"seat": 0, "resigned": true}');
CREATE TABLE games (
	id VARCHAR(32) NOT NULL, 
	request_key VARCHAR(64), 
	setup JSON NOT NULL, 
	event_count INTEGER NOT NULL, 
	bot_to_move BOOLEAN NOT NULL, 
	changed_at DOUBLE NOT NULL, finished BOOLEAN, creator VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (request_key)
);
INSERT INTO "games" VALUES('459c4b5a9ba209c753f4fdce',NULL,'{"deal": {"game": "pile", "names": ["Ann", "Bob"], "options": {"rounds": 2}, "seed": 7}, "bots": ["", "expert"], "seeded": true, "request_digest": "sample", "bot_seed": 8576328546165684939, "owner_token": "znVxgAOhWpxzEGvOIHx-Wd4usC5wxgPq", "seat_tokens": ["1tapSTG4kJAttxaK4QDviO42Up3hjcGi", ""], "version": 1}',3,0,1.7985847639582014084e+09,0,'cccccccccccccccccccccccccccccccc');
INSERT INTO "games" VALUES('9389ce5093648f5d18a2e882',NULL,'{"deal": {"game": "pile", "names": ["Ann", "Bob"], "options": {"rounds": 2}, "seed": 8}, "bots": ["", ""], "seeded": true, "request_digest": "sample", "bot_seed": 1076500228507371738, "owner_token": "JR2x1iPHOfneYp35b19nr-NGe8Vw2YDb", "seat_tokens": ["Fo8hQNrRJ6-LQbW8b_Kgp-xTAA4wWgdX", "pUAGWZZAPRlHX7tjrx7U7szCWx0D3bAE"], "version": 1}',1,0,1.79858476396634364129e+09,1,'cccccccccccccccccccccccccccccccc');
CREATE TABLE ttrai_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT ttrai_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "ttrai_version" VALUES('2');
CREATE INDEX ix_games_changed_at ON games (changed_at);
CREATE INDEX ix_games_bot_to_move ON games (bot_to_move);
CREATE INDEX ix_games_in_play ON games (finished, changed_at, creator);
COMMIT;
