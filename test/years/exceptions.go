package years

// exception is something that the oracle lets pass, with the page of the manual that tells a user of it.
// Add one only together with its sentence in the manual, and never in order to make a history pass.
type exception struct{ rule, page string }

// What may be lost or deleted
var (
	goesWithItsParent = exception{
		"a claim goes with a deleted parent if one of its children owns it", "reference/pruning.md#data"}
	keepsNothingUnderADeletedParent = exception{
		"under a deleted parent, a workload keeps nothing that it uses", "reference/pruning.md#what-pods-need"}
	replacedForAnImmutableChange = exception{
		"a Secret that pods use is gone for a moment while it is replaced", "reference/stateful.md#recreate"}
	idleJobUnderADeletedParent = exception{
		"under a deleted parent, a migration with no ready pod is pruned", "reference/stateful.md#once"}
)

// What need not wait
var (
	repairIsNeverHeld = exception{
		"a repair restarts pods whatever the gates say", "reference/restarts.md#rollwhen"}
	brokenWorkloadNeedNotWait = exception{
		"a broken workload needs no place, and this operator's gate lets it through",
		"reference/restarts.md#maxrolling"}
	kindIsNotCountedYet = exception{
		"after a restart, a kind has no places until one of it is ensured", "reference/restarts.md#maxrolling"}
	hotfixedByHand = exception{
		"a version that a person has set by hand starts before its migration", "runbook.md#3-fix"}
	startedByARestore = exception{
		"a restore starts all the Jobs that had not completed", "reference/backup.md#a-backup-and-a-restore"}
	migratesForAnEarlierParent = exception{
		"a migration does not wait for that of a deleted parent", "reference/stateful.md#once"}
)

// What may stay although nobody wants it
var (
	retainedForItsData = exception{
		"a child that claims would go with is retained", "reference/pruning.md#data"}
	neededByAShardThatStays = exception{
		"a shard that stays keeps its Service, its budget and the configs that it may use",
		"reference/pruning.md#what-pods-need"}
	retainedWithAnArchive = exception{
		"the configs beside a retained custom resource are retained with it", "reference/pruning.md#what-pods-need"}
	passwordIsRetained = exception{
		"a password with Retain outlives its parent", "reference/parents.md#ties"}
	orphanedByTheUser = exception{
		"what the user has orphaned is nobody's until a parent wants it", "runbook.md#children-that-were-orphaned"}
	lostItsOwnerInARestore = exception{
		"a restored child that no parent has tied again is not pruned", "reference/pruning.md#the-rules"}
	droppedFromAWipedInventory = exception{
		"a child is forgotten if the inventory is wiped and the process does not know it",
		"reference/pruning.md#inventory"}
	deletedWithNoFinalizer = exception{
		"a child in another namespace stays if its parent goes with no finalizer", "reference/parents.md#ties"}
	orphanedWhenTheParentWent = exception{
		"pods stay behind if the parent is deleted during their replacement", "reference/stateful.md#the-copy"}
	orphanedWhenTheShardWent = exception{
		"pods and their configs stay if their shard is removed during its replacement",
		"reference/stateful.md#the-copy"}
)

// What may be so at rest
var (
	dataIsNotTiedAgain = exception{
		"a child that claims would go with gets no owner reference back", "reference/parents.md#ties"}
	placeIsKeptForThePatience = exception{
		"an unwanted workload that is not ready has its place until the patience ends",
		"reference/restarts.md#maxrolling"}
	retainedChildIsRead = exception{
		"a new process reads a retained child, its parent and the claims once",
		"reference/running.md#when-a-settled-object-costs-a-call"}
	unwantedChildIsNotRepaired = exception{
		"an unwanted child that stays may be Edited", "runbook.md#children-that-were-orphaned"}
)

// allow counts an exception, so that the report shows how much each is used.
func (g *game) allow(e exception) { g.Count("allowed: " + e.rule + " (docs/" + e.page + ")") }
