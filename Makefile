PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready
TRAINER_READY := .venv/trainer-ready
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
WEIGHTS := bots/ttrai_bots/board/model/weights.npz
KERNEL_TESTS := $(addprefix tests/bots/test_,engine.py play.py search.py tactics.py) tests/pile tests/analysis

.PHONY: help install tournament serve test test-bounds lint bench train generation train-pile

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | expand -t 16

install: $(READY) ## Set up .venv, as every other target does on first use

$(READY): pyproject.toml constraints.txt
	@echo "Setting up .venv. This takes a minute or two, once."
	$(PYTHON) -m venv .venv
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --editable ".[cluster,postgres]" --group dev
	$(BIN)/python -m compileall -q ttrai bots service
	touch $@

$(TRAINER_READY): $(READY)
	$(INSTALL) --editable ".[train]"
	touch $@

tournament: $(READY) ## Play the built-in bots against each other, or run ARGS="--bots ..."
ifdef ARGS
	$(BIN)/ttrai tournament $(ARGS)
else
	$(BIN)/ttrai tournament --bots expert,quick,builder,planner,hoarder,random --games 150 --time-ms 10
	$(BIN)/ttrai tournament --game pile --bots expert,planner,greedy,random --games 120 --time-ms 5
endif

serve: $(READY) ## Start the gRPC service, and the web page at http://127.0.0.1:8080
	$(BIN)/ttrai serve --http-port 8080 $(ARGS)

test: $(READY) ## Run the tests
	$(BIN)/python -m tests.compile_first
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

test-bounds: $(READY) ## Run the kernels' tests again with every array index checked
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q $(KERNEL_TESTS)

lint: $(TRAINER_READY) lint-protos ## Check style, types, the direction of imports and the protos
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY) ## Measure speed. Run it on a quiet machine
	for name in board plan pile arena service startup environments; do $(BIN)/python -m benchmarks.$$name || exit; done

train: $(TRAINER_READY) ## Rebuild the board game's weights by self-play, in about half a day
	$(BIN)/python -m ttrai_bots.board.training $(ARGS)

generation: $(TRAINER_READY) ## Train the weights that ship further, and replace them if the new ones win
	$(BIN)/python -m ttrai_bots.board.training --from $(WEIGHTS) --ship \
		--folder runs/train/after-$$(git hash-object $(WEIGHTS) | cut -c1-8) $(ARGS)

train-pile: $(TRAINER_READY) ## Rebuild the pile game's learned values
	$(BIN)/python -m ttrai_bots.pile.train $(ARGS)

include protos/protos.mk
