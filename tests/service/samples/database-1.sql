BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE events (
	game_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	body JSON NOT NULL, 
	PRIMARY KEY (game_id, number), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',1,'{"seat": 2, "assigned_bot": "random"}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',2,'{"seat": 3, "assigned_bot": "random"}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',3,'{"seat": 3, "resigned": true}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',4,'{"seat": 1, "move": {"keep": [["Budapest", "Sofia"], ["Constantinople", "Palermo"]]}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',5,'{"seat": 2, "move": {"keep": [["Brindisi", "Zurich"], ["Frankfurt", "Kobenhavn"]]}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',6,'{"seat": 3, "move": {"keep": [["Bruxelles", "Danzig"], ["Essen", "Kyiv"]]}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',7,'{"seat": 0, "move": {"keep": [["Brest", "Petrograd"], ["Stockholm", "Wien"]]}, "receipt": "65be0f6d75bbf19d3d57dc0d16c2955c5c702940ab58728d12732b4a65d14145"}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',8,'{"seat": 0, "move": {"station": "Angora", "pay": {"orange": 1}}, "receipt": "f9935a8681eb54441e28fec3de1c1a5d86882048a2661e73a25c010b99f44fc1"}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',9,'{"seat": 1, "move": {"station": "Smolensk", "pay": {"red": 1}}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',10,'{"seat": 2, "move": {"station": "Kobenhavn", "pay": {"blue": 1}}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',11,'{"seat": 3, "move": {"station": "Edinburgh", "pay": {"purple": 1}}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',12,'{"seat": 0, "move": {"draw": "deck"}, "receipt": "adf5795fc5a7f5bb4dbb9b06d7af0fc4638d3a3e9d0b2e07c27536dbdb653b5e"}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',13,'{"seat": 0, "move": {"draw": "orange"}, "receipt": "b390d4c181033788e7ad2d6ba2bd1b5ebbedc11573691bf139b6d4bb20d8c41c"}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',14,'{"seat": 1, "move": {"claim": ["Dieppe", "Paris", "purple"], "pay": {"purple": 1}}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',15,'{"seat": 2, "move": {"station": "Brest", "pay": {"orange": 2}}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',16,'{"seat": 3, "move": {"draw": "deck"}}');
INSERT INTO "events" VALUES('e1beb4ae4665621510ad82c5',17,'{"seat": 3, "move": {"draw": "green"}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',1,'{"seat": 2, "assigned_bot": "random"}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',2,'{"seat": 3, "assigned_bot": "random"}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',3,'{"seat": 3, "resigned": true}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',4,'{"seat": 0, "move": {"play": "different", "cards": {"red": 1, "orange": 1, "yellow": 1, "green": 1, "purple": 1, "white": 1, "locomotive": 1}}, "receipt": "9486f2e23ac61743aa8caa8e623f5e726b71cf3273a0d2a986ad2d8cd397a149"}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',5,'{"seat": 1, "move": {"play": "different", "cards": {"orange": 1, "green": 1, "blue": 1, "purple": 1, "white": 1}}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',6,'{"seat": 2, "move": {"play": "different", "cards": {"red": 1, "yellow": 1, "green": 1, "white": 1}}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',7,'{"seat": 3, "move": {"play": "different", "cards": {"yellow": 1, "purple": 1, "black": 1, "white": 1, "locomotive": 1}}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',8,'{"seat": 0, "move": {"play": "different", "cards": {"orange": 1, "blue": 1, "purple": 1, "black": 1, "white": 1}}, "receipt": "f5093d3542191d354dc869cecd363641761b5f9b7cff83d16ecd8fb58583896b"}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',9,'{"seat": 1, "move": {"play": "same", "cards": {"black": 2}}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',10,'{"seat": 2, "move": {"play": "different", "cards": {"orange": 1, "locomotive": 1}}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',11,'{"seat": 3, "move": {"play": "different", "cards": {"purple": 1, "white": 1, "locomotive": 1}}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',12,'{"seat": 0, "move": {"play": "same", "cards": {"red": 2}}, "receipt": "d96301b5980917e201ceecd936a1e3bb0dd0147f56a1124f466078d0b90d0995"}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',13,'{"seat": 1, "move": {"play": "different", "cards": {"red": 1, "orange": 1, "yellow": 1, "blue": 1, "black": 1}}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',14,'{"seat": 2, "move": {"play": "different", "cards": {"white": 1, "locomotive": 1}}}');
INSERT INTO "events" VALUES('5d496e27c24a7fdf0fbac47c',15,'{"seat": 3, "move": {"play": "different", "cards": {"red": 1, "black": 1, "white": 1}}}');
CREATE TABLE games (
	id VARCHAR(32) NOT NULL, 
	request_key VARCHAR(64), 
	setup JSON NOT NULL, 
	event_count INTEGER NOT NULL, 
	bot_to_move BOOLEAN NOT NULL, 
	changed_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (request_key)
);
INSERT INTO "games" VALUES('e1beb4ae4665621510ad82c5','sample-board','{"deal": {"game": "board", "names": ["Ann", "Bob", "Cy", "Di"], "options": {"map": "europe", "rules": "standard"}, "seed": 2027}, "bots": ["", "random", "", ""], "seeded": true, "request_digest": "sample", "bot_seed": 7, "owner_token": "sample-owner", "seat_tokens": ["sample-ann", "", "sample-cy", "sample-di"], "version": 1}',17,0,1.79821721541496348383e+09);
INSERT INTO "games" VALUES('5d496e27c24a7fdf0fbac47c','sample-pile','{"deal": {"game": "pile", "names": ["Ann", "Bob", "Cy", "Di"], "options": {"rounds": 4}, "seed": 2027}, "bots": ["", "random", "", ""], "seeded": true, "request_digest": "sample", "bot_seed": 7, "owner_token": "sample-owner", "seat_tokens": ["sample-ann", "", "sample-cy", "sample-di"], "version": 1}',15,0,1.7982172155715208054e+09);
CREATE INDEX ix_games_changed_at ON games (changed_at);
CREATE INDEX ix_games_bot_to_move ON games (bot_to_move);
COMMIT;
