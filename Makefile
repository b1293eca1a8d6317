# K8S picks the Kubernetes version of the test servers. See hack/servers.
K8S ?= 1.34.3
export K8S
SERVERS = assets=$$(hack/servers) && export KUBEBUILDER_ASSETS=$$assets &&

# DEPS picks the versions of controller-runtime and k8s.io that tests are built with: floor, as in go.mod, or newest.
# The flags go into the environment, so that they also reach the programs that tests build. See hack/newest.
DEPS ?= floor
ifeq ($(filter floor newest,$(DEPS)),)
$(error DEPS is "$(DEPS)", and must be floor or newest)
endif
NEWEST = modfile=$$(hack/newest) && export GOFLAGS="$$(go env GOFLAGS) '-modfile=$$modfile' -tags=newest" &&
GOTEST = $(if $(filter newest,$(DEPS)),$(NEWEST)) go test

# The test files that start with //go:build newest, and the names of their tests as a pattern.
NEWEST_FILES = $(shell grep -rlE --include='*_test.go' '^//go:build newest' .)
NEWEST_TESTS = $$(sed -nE 's/^func (Test[[:alnum:]_]+).*/^\1$$/p' $(NEWEST_FILES) /dev/null | paste -sd '|' -)

COMPARE = go -C test/compare run . $(if $(MANIFESTS),-manifests "$(abspath $(MANIFESTS))") $(FLAGS)

.PHONY: help demo test race conformance histories rollback bench compare bench-go bench-audit fuzz lint golden plugin generate
.PHONY: newest dist bench-fleet bench-size bench-writes bench-inventory families years soak-upgrade

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

demo: ## Show five common situations on a local API server.
	@assets=$$(hack/servers --no-controller-manager) && KUBEBUILDER_ASSETS=$$assets go run ./examples/demo

test: ## Run all tests, on real servers. PKGS picks packages, RUN picks tests, and ONLY picks cases.
	$(SERVERS) $(GOTEST) -count=1 -timeout=30m $(if $(RUN),-run '$(RUN)') $(or $(PKGS),./...)

race: ## Run the concurrent tests under the race detector.
	$(SERVERS) $(GOTEST) -count=1 -timeout=30m -race -run 'Concurrent|Faults' ./...

conformance: ## Run only the cases, for example with K8S=1.30.3 or DEPS=newest.
	$(SERVERS) $(GOTEST) -count=1 -timeout=30m -v ./test/conformance

newest: ## With the newest dependencies, vet all code, check the digests and run the tests tagged newest.
	$(NEWEST) go vet ./... && go test -count=1 ./hash
	$(SERVERS) $(NEWEST) go test -count=1 -timeout=30m -run "$(NEWEST_TESTS)" $(sort $(dir $(NEWEST_FILES)))

histories: ## Play random histories and shrink those that fail. Takes SEED, N, PROFILE, OPTIONS and FLAGS.
	@$(SERVERS) go test -count=1 -timeout=0 -v -run TestRandomHistories ./test/histories \
		-seed $(or $(SEED),1) -histories $(or $(N),1000) -profile $(or $(PROFILE),full) -options $(or $(OPTIONS),0) $(FLAGS)

families: ## Play random histories of a parent and its children. Takes SEED, N, REPLAY and FLAGS.
	@$(SERVERS) go test -count=1 -timeout=0 -v -run TestFamilyHistories ./test/families \
		-seed $(or $(SEED),1) -histories $(or $(N),300) -replay '$(REPLAY)' -shrink=$(if $(REPLAY),false,true) $(FLAGS)

years: ## Play random histories of a whole database operator. Takes SEED, N, REPLAY and FLAGS.
	@$(SERVERS) go test -count=1 -timeout=0 -v -run TestYears ./test/years -args \
		-seed $(or $(SEED),1) -histories $(or $(N),200) -wait -replay '$(REPLAY)' -shrink=$(if $(REPLAY),false,true) $(FLAGS)

rollback: ## Test an upgrade from v0.3 and a rollback to it. Needs the git history.
	$(SERVERS) go test -count=1 -timeout=30m -tags rollback -run TestUpgradeAndRollback ./test/format

soak-upgrade: ## Upgrade a sidecar under MaxRolling, with the operator killed at random. N is the number of parents.
	$(SERVERS) $(GOTEST) -timeout=90m -run '^$$' -bench Upgrade -benchtime=1x ./examples/operator/internal/controller -parents $(or $(N),200)

bench: ## Time a settled decision, and then the writes, against their peers. Takes MANIFESTS and ONLY.
	@$(SERVERS) $(COMPARE) -only "$(or $(ONLY),$(if $(MANIFESTS),,Deployment/))" bench
	@echo
	@$(SERVERS) $(COMPARE) -only "$(ONLY)" writes

bench-writes: ## Time a create, a change and a repair against their peers. Takes MANIFESTS, ONLY and FLAGS.
	@$(SERVERS) $(COMPARE) -only "$(ONLY)" writes

compare: ## Play hashdrift and its peers. Takes MANIFESTS and ONLY.
	@$(SERVERS) $(COMPARE) -only "$(ONLY)" compare

bench-fleet: ## Compare what a fleet costs with CreateOrUpdate and with always applying. Takes N, ROUNDS and FLAGS.
	@$(SERVERS) $(GOTEST) -timeout=0 -run '^$$' -bench Fleet -benchtime=1x ./test/fleet \
		-parents $(or $(N),150) -rounds $(or $(ROUNDS),3) $(FLAGS)

bench-size: ## Show how much larger the stamp makes an object. Takes MANIFESTS and ONLY.
	@$(SERVERS) $(COMPARE) -only "$(ONLY)" size

bench-inventory: ## Time a set of up to 5,000 children with Inventory against one without.
	$(SERVERS) $(GOTEST) -timeout=30m -run '^$$' -bench Inventory -benchtime=1x ./test/situations

bench-go: ## Show how cost grows with size and with cores.
	$(GOTEST) -run '^$$' -bench . -benchmem -cpu 1,2 ./hash ./drift

bench-audit: ## Time the plugin against kubectl get.
	$(SERVERS) $(GOTEST) -timeout=30m -run '^$$' -bench Audit -benchtime=1x ./cmd/kubectl-drift

fuzz: ## Fuzz the parsers of paths, of annotations and of the record.
	$(GOTEST) -run '^$$' -fuzz FuzzParse -fuzztime 30s ./internal/model/fieldpath
	$(GOTEST) -run '^$$' -fuzz FuzzGet -fuzztime 30s ./annotate
	$(GOTEST) -run '^$$' -fuzz FuzzDecode -fuzztime 30s -fuzzminimizetime 10x ./internal/core/record

lint: ## Run go vet and golangci-lint on both modules.
	go vet ./... && go -C test/compare vet ./...
	hack/linter run ./... && cd test/compare && ../../hack/linter run ./...

golden: ## Rewrite the plugin's expected output.
	$(SERVERS) $(GOTEST) -count=1 ./cmd/kubectl-drift -update

plugin: ## Install kubectl-drift into GOBIN.
	go install ./cmd/kubectl-drift

dist: ## Build the plugin's archives and krew manifest into dist. Takes PLATFORMS and URL.
	$(NEWEST) go run ./hack/dist -platforms "$(PLATFORMS)" -url "$(URL)"

# generate rewrites the files of the example in the folder $(1), whose role has the name $(2).
generate = cd examples/$(1) && go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.23.0 \
	object crd rbac:roleName=$(2) paths=./... output:crd:dir=config/crd output:rbac:dir=config/rbac

generate: ## Regenerate the example operators' CRDs, RBAC and deep copies.
	$(call generate,walkthrough,manager-role)
	$(call generate,operator,app-operator)
	$(call generate,database,database-operator)
