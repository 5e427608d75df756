# The wire contract. Its Python code is committed, so only `lint-protos` and `freeze-protos` need npm.
BUF_VERSION := 1.76.0
BUF := .tools/node_modules/.bin/buf
PROTOS := $(wildcard protos/ttrai/v1/*.proto)
FROZEN_PROTOS := protos/released.binpb

# $(call protoc,FOLDER) writes FOLDER/ttrai/v1/.
protoc = $(BIN)/python -m grpc_tools.protoc -Iprotos --python_out=$(1) --pyi_out=$(1) $(PROTOS)

.PHONY: protos lint-protos freeze-protos

protos: $(READY) ## Regenerate ttrai/v1/ from protos/
	rm -f ttrai/v1/*_pb2.py ttrai/v1/*_pb2.pyi
	$(call protoc,.)

lint-protos: $(READY) $(BUF) ## Check the protos' style, the generated code and compatibility
	$(BUF) lint protos
	$(BUF) format --diff --exit-code protos
	$(BUF) breaking protos --against $(FROZEN_PROTOS)
	rm -rf .tools/generated && mkdir -p .tools/generated
	$(call protoc,.tools/generated)
	diff -r -x __init__.py -x __pycache__ .tools/generated/ttrai/v1 ttrai/v1

freeze-protos: $(BUF) ## Promise to keep what the protos now say
	test ! -f $(FROZEN_PROTOS) || $(BUF) breaking protos --against $(FROZEN_PROTOS)
	$(BUF) build protos --exclude-source-info -o $(FROZEN_PROTOS)

$(BUF):
	npm install --prefix .tools --no-save --no-audit --no-fund --ignore-scripts @bufbuild/buf@$(BUF_VERSION)

# The tests run the Node and TypeScript examples once their packages are there.
.PHONY: node-example
node-example:
	npm install --prefix examples/clients/node --no-audit --no-fund --ignore-scripts
	npm install --prefix examples/clients/typescript --no-audit --no-fund --ignore-scripts
