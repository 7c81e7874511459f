package store

import (
	"context"
	"errors"
	"iter"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/quote"
)

// Haste has been renamed.
//
//go:fix inline
type Haste = Urgency

// Rut has been renamed.
//
//go:fix inline
type Rut = LoopCounts

// Look has been renamed.
//
//go:fix inline
type Look = HostAccess

// Minute has been renamed.
//
//go:fix inline
type Minute = MinuteCount

// Bout has been renamed.
//
//go:fix inline
type Bout = Challenge

// Inquiry has been renamed.
//
//go:fix inline
type Inquiry = Diagnosis

// Unwritten has been renamed.
//
//go:fix inline
type Unwritten = RenderJob

// Forgetter has been renamed.
//
//go:fix inline
type Forgetter = ErasedMailFunc

// Line has been renamed.
//
//go:fix inline
type Line = LogLine

// Failing has been renamed.
//
//go:fix inline
type Failing = FailingAddress

// Held has been renamed.
//
//go:fix inline
type Held = HeldLetter

// Seen has been renamed.
//
//go:fix inline
type Seen = SeenMark

// Unmatched has been renamed.
//
//go:fix inline
type Unmatched = UnmatchedBounces

// Lateness has been renamed.
//
//go:fix inline
type Lateness = LatePolicy

// Alone has been renamed.
//
//go:fix inline
const Alone = SendAlone

// Prompt has been renamed.
//
//go:fix inline
const Prompt = SendPromptly

// Gather has been renamed.
//
//go:fix inline
const Gather = SendGathered

// Ride has been renamed.
//
//go:fix inline
const Ride = SendWithNext

// Wait has been renamed.
//
//go:fix inline
const Wait = SendWhenRoom

// Roster has been renamed.
//
//go:fix inline
const Roster = AllMembers

// Actives has been renamed.
//
//go:fix inline
const Actives = ActiveMembers

// Directory has been renamed.
//
//go:fix inline
const Directory = MembersByName

// Assistants has been renamed.
//
//go:fix inline
const Assistants = AssistantMasters

// Behind has been renamed.
//
//go:fix inline
const Behind = HoldBehind

// Astray has been renamed.
//
//go:fix inline
const Astray = HoldDiverged

// Pruned has been renamed.
//
//go:fix inline
const Pruned = HoldPruned

// Moved has been renamed.
//
//go:fix inline
const Moved = HoldMoved

// LongestRun has been renamed.
//
//go:fix inline
const LongestRun = EntriesPerBatch

// MostBounces has been renamed.
//
//go:fix inline
const MostBounces = MaxBounces

// Latenesses has been renamed.
//
//go:fix inline
func Latenesses() []LatePolicy { return LatePolicies() }

// AddCircular has moved.
//
//go:fix inline
func (tx *Tx) AddCircular(c Circular) error { return tx.Circulars().Add(c) }

// AddJob has moved.
//
//go:fix inline
func (tx *Tx) AddJob(seat SeatRef) error { return tx.BotJobs().Add(seat) }

// AddOutage has moved.
//
//go:fix inline
func (tx *Tx) AddOutage(s Span) error { return tx.Uptime().AddOutage(s) }

// AddResult has moved.
//
//go:fix inline
func (tx *Tx) AddResult(r Result) error { return tx.ResultsTable().Add(r) }

// Addressee has moved.
//
//go:fix inline
func (tx *Tx) Addressee(mark message.Postmark) (Addressee, error) { return tx.Sent().Addressee(mark) }

// AllConfirmations has moved.
//
//go:fix inline
func (tx *Tx) AllConfirmations() ([]PendingConfirmation, error) { return tx.ConfirmationsTable().All() }

// AllFailing has moved.
//
//go:fix inline
func (tx *Tx) AllFailing() ([]FailingAddress, error) { return tx.FailingAddresses().All() }

// AllPress has moved.
//
//go:fix inline
func (tx *Tx) AllPress(game string) ([]engine.Press, error) { return tx.PressTable().All(game) }

// AllSeats has moved.
//
//go:fix inline
func (tx *Tx) AllSeats() ([]SeatRef, error) { return tx.Seats().All() }

// Answer has moved.
//
//go:fix inline
func (tx *Tx) Answer(seat SeatRef) (Answer, error) { return tx.Answers().Get(seat) }

// Append has moved.
//
//go:fix inline
func (tx *Tx) Append(game string, entry engine.Entry) error { return tx.Journals().Append(game, entry) }

// AppendAll has moved.
//
//go:fix inline
func (tx *Tx) AppendAll(game string, entries []engine.Entry) error {
	return tx.Journals().AppendAll(game, entries)
}

// Awaiting has moved.
//
//go:fix inline
func (tx *Tx) Awaiting(task PurgeTask) ([]MemberID, error) { return tx.PurgesTable().Awaiting(task) }

// BeginEra has moved.
//
//go:fix inline
func (tx *Tx) BeginEra(known int) error { return tx.Logbook().BeginEra(known) }

// BeginPurge has moved.
//
//go:fix inline
func (tx *Tx) BeginPurge(id MemberID, now time.Time) error { return tx.PurgesTable().Begin(id, now) }

// Bind has moved.
//
//go:fix inline
func (tx *Tx) Bind(game string, entries int) error { return tx.Journals().Pack(game, entries) }

// Called has moved.
//
//go:fix inline
func (tx *Tx) Called(form string) iter.Seq[MemberID] { return tx.MembersTable().Named(form) }

// CheckpointWithin has moved.
//
//go:fix inline
func (tx *Tx) CheckpointWithin(game string, least, most int) (Checkpoint, error) {
	return tx.Checkpoints().LastWithin(game, least, most)
}

// ClearFailing has moved.
//
//go:fix inline
func (tx *Tx) ClearFailing(address string) error { return tx.FailingAddresses().Delete(address) }

// ClearTimer has moved.
//
//go:fix inline
func (tx *Tx) ClearTimer(a Timer) error { return tx.Timers().Clear(a) }

// Confirmations has moved.
//
//go:fix inline
func (tx *Tx) Confirmations(address string) ([]PendingConfirmation, error) {
	return tx.ConfirmationsTable().For(address)
}

// Correspondence has moved.
//
//go:fix inline
func (tx *Tx) Correspondence(address, game string) (quote.Correspondence, error) {
	return tx.Fingerprints().Correspondence(address, game)
}

// Dequeue has moved.
//
//go:fix inline
func (tx *Tx) Dequeue(q Queued) error { return tx.OutboxTable().Delete(q) }

// DropConfirmation has moved.
//
//go:fix inline
func (tx *Tx) DropConfirmation(s PendingConfirmation) error { return tx.ConfirmationsTable().Delete(s) }

// DropLettersTo has moved.
//
//go:fix inline
func (tx *Tx) DropLettersTo(forgotten ErasedMailFunc) error {
	return tx.Erasure().DeleteWaitingLetters(forgotten)
}

// DropOffer has moved.
//
//go:fix inline
func (tx *Tx) DropOffer(number int) error { return tx.OffersTable().Delete(number) }

// DropRating has moved.
//
//go:fix inline
func (tx *Tx) DropRating(r Rating) error { return tx.RatingsTable().Delete(r) }

// DropTracesOf has moved.
//
//go:fix inline
func (tx *Tx) DropTracesOf(forgotten ErasedMailFunc) error {
	return tx.Erasure().DeleteMailTraces(forgotten)
}

// EachGame has moved.
//
//go:fix inline
func (tx *Tx) EachGame(visit func(Game) error) error { return tx.Games().Each(visit) }

// Enqueue has moved.
//
//go:fix inline
func (tx *Tx) Enqueue(p QueuedMessage, game string, rank Rank, summons *ClockTrigger) error {
	return tx.OutboxTable().Enqueue(p, game, rank, summons)
}

// EnqueueAs has moved.
//
//go:fix inline
func (tx *Tx) EnqueueAs(p QueuedMessage, q Queued) error { return tx.OutboxTable().EnqueueAs(p, q) }

// Enrol has moved.
//
//go:fix inline
func (tx *Tx) Enrol(address, name string) (Member, error) {
	return tx.MembersTable().Enrol(address, name)
}

// EntriesBetween has moved.
//
//go:fix inline
func (tx *Tx) EntriesBetween(game string, first, end int) ([]engine.Entry, error) {
	return tx.Journals().Between(game, first, end)
}

// EraseMember has moved.
//
//go:fix inline
func (tx *Tx) EraseMember(member Member, now time.Time) error {
	return tx.MembersTable().Erase(member, now)
}

// ErasePress has moved.
//
//go:fix inline
func (tx *Tx) ErasePress(game string, digests ...engine.Digest) error {
	return tx.PressTable().Erase(game, digests...)
}

// Failing has moved.
//
//go:fix inline
func (tx *Tx) Failing(address string) (FailingAddress, error) {
	return tx.FailingAddresses().Get(address)
}

// FailingAlike has moved.
//
//go:fix inline
func (tx *Tx) FailingAlike(address, likeness string) bool {
	return tx.FailingAddresses().FailsAlike(address, likeness)
}

// Files has moved.
//
//go:fix inline
func (tx *Tx) Files(game string, files []engine.File) ([]engine.File, error) {
	return tx.FilesTable().Load(game, files)
}

// FilesOf has moved.
//
//go:fix inline
func (tx *Tx) FilesOf(s PendingConfirmation) ([]message.Attachment, error) {
	return tx.ConfirmationsTable().Files(s)
}

// FinishTask has moved.
//
//go:fix inline
func (tx *Tx) FinishTask(ids []MemberID, done PurgeTask, next ...PurgeTask) error {
	return tx.PurgesTable().FinishTask(ids, done, next...)
}

// FirstAlert has moved.
//
//go:fix inline
func (tx *Tx) FirstAlert(day time.Time, master, address string) (bool, error) {
	return tx.Rates().AllowAlert(day, master, address)
}

// FirstCircular has moved.
//
//go:fix inline
func (tx *Tx) FirstCircular() (Circular, error) { return tx.Circulars().First() }

// FirstHeld has moved.
//
//go:fix inline
func (tx *Tx) FirstHeld(address string) (HeldLetter, error) { return tx.HeldLetters().First(address) }

// FirstTimer has moved.
//
//go:fix inline
func (tx *Tx) FirstTimer() (Timer, error) { return tx.Timers().First() }

// ForgetAnswer has moved.
//
//go:fix inline
func (tx *Tx) ForgetAnswer(seat SeatRef) error { return tx.Answers().Delete(seat) }

// ForgetCheckpoints has moved.
//
//go:fix inline
func (tx *Tx) ForgetCheckpoints(game string) error { return tx.Checkpoints().DeleteAll(game) }

// ForgetCorrespondence has moved.
//
//go:fix inline
func (tx *Tx) ForgetCorrespondence(address string) error { return tx.Fingerprints().DeleteAll(address) }

// ForgetGap has moved.
//
//go:fix inline
func (tx *Tx) ForgetGap() error { return tx.Backups().DeleteGap() }

// ForgetLines has moved.
//
//go:fix inline
func (tx *Tx) ForgetLines(through LogLine) error { return tx.Logbook().DeleteThrough(through) }

// ForgetMail has moved.
//
//go:fix inline
func (tx *Tx) ForgetMail(address string) error { return tx.Erasure().DeleteMailOf(address) }

// ForgetNonMembers has moved.
//
//go:fix inline
func (tx *Tx) ForgetNonMembers(before time.Time) error {
	return tx.Erasure().DeleteNonMemberMail(before)
}

// Forgotten has moved.
//
//go:fix inline
func (tx *Tx) Forgotten(address string, at time.Time) bool {
	return tx.Erasure().IsErasedMail(address, at)
}

// Game has moved.
//
//go:fix inline
func (tx *Tx) Game(name string) (Game, error) { return tx.Games().Get(name) }

// GamesOf has moved.
//
//go:fix inline
func (tx *Tx) GamesOf(id MemberID) ([]string, error) { return tx.Games().PlayedBy(id) }

// Gap has moved.
//
//go:fix inline
func (tx *Tx) Gap() (*Gap, error) { return tx.Backups().Gap() }

// HasErasedPress has moved.
//
//go:fix inline
func (tx *Tx) HasErasedPress(game string) bool { return tx.ErasedPress().HasAny(game) }

// HasFile has moved.
//
//go:fix inline
func (tx *Tx) HasFile(game string, sum engine.Digest) bool { return tx.FilesTable().Has(game, sum) }

// HasGame has moved.
//
//go:fix inline
func (tx *Tx) HasGame(name string) bool { return tx.Games().Has(name) }

// HasMessage has moved.
//
//go:fix inline
func (tx *Tx) HasMessage(q Queued) bool { return tx.OutboxTable().HasMessage(q) }

// HasPress has moved.
//
//go:fix inline
func (tx *Tx) HasPress(game string, digest engine.Digest) bool {
	return tx.PressTable().Has(game, digest)
}

// Hold has moved.
//
//go:fix inline
func (tx *Tx) Hold(h HeldLetter) error { return tx.HeldLetters().Add(h) }

// Holding has moved.
//
//go:fix inline
func (tx *Tx) Holding() []string { return tx.HeldLetters().Addresses() }

// Index has moved.
//
//go:fix inline
func (tx *Tx) Index(game Game) error { return tx.Games().IndexID(game) }

// IndexMembers has moved.
//
//go:fix inline
func (tx *Tx) IndexMembers(were []Member) error { return tx.MembersTable().Reindex(were) }

// Inquiry has moved.
//
//go:fix inline
func (tx *Tx) Inquiry() (Diagnosis, error) { return tx.Delivery().Diagnosis() }

// IsActive has moved.
//
//go:fix inline
func (tx *Tx) IsActive(id MemberID) bool { return tx.MembersTable().IsActive(id) }

// IsErased has moved.
//
//go:fix inline
func (tx *Tx) IsErased(id MemberID) bool { return tx.MembersTable().IsErased(id) }

// IsUnwritten has moved.
//
//go:fix inline
func (tx *Tx) IsUnwritten(q Queued) bool { return tx.RenderJobs().Has(q) }

// Jobs has moved.
//
//go:fix inline
func (tx *Tx) Jobs() ([]SeatRef, error) { return tx.BotJobs().All() }

// Journal has moved.
//
//go:fix inline
func (tx *Tx) Journal(game string) ([]engine.Entry, error) { return tx.Journals().Entries(game) }

// JournalPart has moved.
//
//go:fix inline
func (tx *Tx) JournalPart(game string, first, end int) ([]engine.Entry, error) {
	return tx.Journals().Between(game, first, end)
}

// KeepTitle has moved.
//
//go:fix inline
func (tx *Tx) KeepTitle(b GameSpec) error { return tx.RatingsTable().AddPoolTitle(b) }

// KeptFor has moved.
//
//go:fix inline
func (tx *Tx) KeptFor(address string) ([]Queued, error) { return tx.Sent().KeptFor(address) }

// Key has moved.
//
//go:fix inline
func (tx *Tx) Key(k message.Key) (KeyRef, error) { return tx.Keys().Get(k) }

// Label has moved.
//
//go:fix inline
func (tx *Tx) Label(u RenderJob) (Queued, error) { return tx.RenderJobs().Letter(u) }

// Labelled has moved.
//
//go:fix inline
func (tx *Tx) Labelled(game, label string) (engine.Press, error) {
	return tx.PressTable().ByLabel(game, label)
}

// Ladder has moved.
//
//go:fix inline
func (tx *Tx) Ladder(rules string) (Ladder, error) { return tx.LaddersTable().Get(rules) }

// Ladders has moved.
//
//go:fix inline
func (tx *Tx) Ladders() ([]Ladder, error) { return tx.LaddersTable().All() }

// LastQueued has moved.
//
//go:fix inline
func (tx *Tx) LastQueued() uint64 { return tx.OutboxTable().LastID() }

// LastResult has moved.
//
//go:fix inline
func (tx *Tx) LastResult() int { return tx.ResultsTable().LastNumber() }

// LastSent has moved.
//
//go:fix inline
func (tx *Tx) LastSent() (time.Time, error) { return tx.Sent().LastTime() }

// LearnAddresses has moved.
//
//go:fix inline
func (tx *Tx) LearnAddresses(line LogLine) error { return tx.Erasure().LearnAddresses(line) }

// LeaveUnwritten has moved.
//
//go:fix inline
func (tx *Tx) LeaveUnwritten() error { return tx.RenderJobs().AddForLastQueued() }

// Lines has moved.
//
//go:fix inline
func (tx *Tx) Lines(after uint64) ([]LogLine, error) { return tx.Logbook().Lines(after) }

// Log has moved.
//
//go:fix inline
func (tx *Tx) Log(line LogLine) error { return tx.Logbook().Add(line) }

// LogRows has moved.
//
//go:fix inline
func (tx *Tx) LogRows(now time.Time) error { return tx.Logbook().AddRows(now) }

// MarkCaughtUp has moved.
//
//go:fix inline
func (tx *Tx) MarkCaughtUp(now time.Time) error { return tx.Backups().MarkCaughtUp(now) }

// MarkFailing has moved.
//
//go:fix inline
func (tx *Tx) MarkFailing(f FailingAddress) error { return tx.FailingAddresses().Put(f) }

// MarkSeen has moved.
//
//go:fix inline
func (tx *Tx) MarkSeen(letter engine.Digest, seen SeenMark) error {
	return tx.SeenLetters().Put(letter, seen)
}

// MarkWritten has moved.
//
//go:fix inline
func (tx *Tx) MarkWritten(u RenderJob) (bool, error) { return tx.RenderJobs().Finish(u) }

// Member has moved.
//
//go:fix inline
func (tx *Tx) Member(id MemberID) (Member, error) { return tx.MembersTable().Get(id) }

// MemberAt has moved.
//
//go:fix inline
func (tx *Tx) MemberAt(address string) (Member, error) { return tx.MembersTable().ByAddress(address) }

// Members has moved.
//
//go:fix inline
func (tx *Tx) Members() ([]Member, error) { return tx.MembersTable().All() }

// MembersOn has moved.
//
//go:fix inline
func (tx *Tx) MembersOn(roll MemberList, w Window) ([]Member, int, error) {
	return tx.MembersTable().List(roll, w)
}

// NameOf has moved.
//
//go:fix inline
func (tx *Tx) NameOf(id engine.Digest) (string, error) { return tx.Games().NameOf(id) }

// NamesNear has moved.
//
//go:fix inline
func (tx *Tx) NamesNear(word string) []string { return tx.MembersTable().NamesNear(word) }

// NewestFirst has moved.
//
//go:fix inline
func (tx *Tx) NewestFirst(game string, entries int) iter.Seq2[engine.Entry, error] {
	return tx.Journals().NewestFirst(game, entries)
}

// NewsletterIssue has moved.
//
//go:fix inline
func (tx *Tx) NewsletterIssue() (NewsletterIssue, error) { return tx.Newsletter().LastIssue() }

// NextOffer has moved.
//
//go:fix inline
func (tx *Tx) NextOffer() (int, error) { return tx.OffersTable().NextNumber() }

// NextPractice has moved.
//
//go:fix inline
func (tx *Tx) NextPractice() (int, error) { return tx.OffersTable().NextPracticeNumber() }

// NoteErasedPress has moved.
//
//go:fix inline
func (tx *Tx) NoteErasedPress(game string, press engine.Press, now time.Time) error {
	return tx.ErasedPress().Add(game, press, now)
}

// NotePastAddress has moved.
//
//go:fix inline
func (tx *Tx) NotePastAddress(id MemberID, address string, until time.Time) error {
	return tx.Erasure().AddPastAddress(id, address, until)
}

// Offer has moved.
//
//go:fix inline
func (tx *Tx) Offer(number int) (Offer, error) { return tx.OffersTable().Get(number) }

// Offers has moved.
//
//go:fix inline
func (tx *Tx) Offers() ([]Offer, error) { return tx.OffersTable().All() }

// OffersOf has moved.
//
//go:fix inline
func (tx *Tx) OffersOf(id MemberID) ([]Offer, error) { return tx.OffersTable().Involving(id) }

// OnRoll has moved.
//
//go:fix inline
func (tx *Tx) OnRoll(roll MemberList) []MemberID { return tx.MembersTable().IDs(roll) }

// Outbox has moved.
//
//go:fix inline
func (tx *Tx) Outbox() ([]Queued, error) { return tx.OutboxTable().All() }

// Park has moved.
//
//go:fix inline
func (tx *Tx) Park(q Queued) error { return tx.OutboxTable().Park(q) }

// ParkBounced has moved.
//
//go:fix inline
func (tx *Tx) ParkBounced(q Queued, reason string, now time.Time) error {
	return tx.Sent().ParkBounced(q, reason, now)
}

// Parked has moved.
//
//go:fix inline
func (tx *Tx) Parked() ([]Queued, error) { return tx.OutboxTable().Parked() }

// ParkedFor has moved.
//
//go:fix inline
func (tx *Tx) ParkedFor(address string) ([]Queued, error) { return tx.OutboxTable().ParkedFor(address) }

// Posted has moved.
//
//go:fix inline
func (tx *Tx) Posted(to Addressee) (Queued, error) { return tx.Sent().Find(to) }

// Press has moved.
//
//go:fix inline
func (tx *Tx) Press(game string, digest engine.Digest) (engine.Press, error) {
	return tx.PressTable().Get(game, digest)
}

// Pulse has moved.
//
//go:fix inline
func (tx *Tx) Pulse() (time.Time, error) { return tx.Uptime().Heartbeat() }

// Purge has moved.
//
//go:fix inline
func (tx *Tx) Purge(id MemberID) (Purge, error) { return tx.PurgesTable().Get(id) }

// PutAnswer has moved.
//
//go:fix inline
func (tx *Tx) PutAnswer(seat SeatRef, answer Answer) error { return tx.Answers().Put(seat, answer) }

// PutCheckpoint has moved.
//
//go:fix inline
func (tx *Tx) PutCheckpoint(game string, c Checkpoint) error { return tx.Checkpoints().Put(game, c) }

// PutCircular has moved.
//
//go:fix inline
func (tx *Tx) PutCircular(c Circular) error { return tx.Circulars().Put(c) }

// PutConfirmation has moved.
//
//go:fix inline
func (tx *Tx) PutConfirmation(s PendingConfirmation) error { return tx.ConfirmationsTable().Put(s) }

// PutGame has moved.
//
//go:fix inline
func (tx *Tx) PutGame(game Game) error { return tx.Games().Put(game) }

// PutInquiry has moved.
//
//go:fix inline
func (tx *Tx) PutInquiry(i Diagnosis) error { return tx.Delivery().PutDiagnosis(i) }

// PutKey has moved.
//
//go:fix inline
func (tx *Tx) PutKey(k message.Key, ref KeyRef) error { return tx.Keys().Put(k, ref) }

// PutLadder has moved.
//
//go:fix inline
func (tx *Tx) PutLadder(l Ladder) error { return tx.LaddersTable().Put(l) }

// PutMember has moved.
//
//go:fix inline
func (tx *Tx) PutMember(m *Member) error { return tx.MembersTable().Put(m) }

// PutMemberUnindexed has moved.
//
//go:fix inline
func (tx *Tx) PutMemberUnindexed(m *Member) error { return tx.MembersTable().PutUnindexed(m) }

// PutNewsletterIssue has moved.
//
//go:fix inline
func (tx *Tx) PutNewsletterIssue(e NewsletterIssue) error { return tx.Newsletter().PutIssue(e) }

// PutOffer has moved.
//
//go:fix inline
func (tx *Tx) PutOffer(o Offer) error { return tx.OffersTable().Put(o) }

// PutPress has moved.
//
//go:fix inline
func (tx *Tx) PutPress(game string, press engine.Press) error {
	return tx.PressTable().Put(game, press)
}

// PutPulse has moved.
//
//go:fix inline
func (tx *Tx) PutPulse(now time.Time) error { return tx.Uptime().PutHeartbeat(now) }

// PutPurge has moved.
//
//go:fix inline
func (tx *Tx) PutPurge(p Purge) error { return tx.PurgesTable().Put(p) }

// PutRate has moved.
//
//go:fix inline
func (tx *Tx) PutRate(address string, rate Rate) error { return tx.Rates().Put(address, rate) }

// PutRating has moved.
//
//go:fix inline
func (tx *Tx) PutRating(r Rating) error { return tx.RatingsTable().Put(r) }

// PutScenario has moved.
//
//go:fix inline
func (tx *Tx) PutScenario(text []byte) (engine.Digest, error) { return tx.Games().PutScenario(text) }

// PutTournament has moved.
//
//go:fix inline
func (tx *Tx) PutTournament(t Tournament) error { return tx.TournamentsTable().Put(t) }

// QueuedMessage has moved.
//
//go:fix inline
func (tx *Tx) QueuedMessage(q Queued) (QueuedMessage, error) { return tx.OutboxTable().Message(q) }

// QuotesErased has moved.
//
//go:fix inline
func (tx *Tx) QuotesErased(game, text string) bool { return tx.ErasedPress().QuotedIn(game, text) }

// Rate has moved.
//
//go:fix inline
func (tx *Tx) Rate(address string) (Rate, error) { return tx.Rates().Get(address) }

// Rating has moved.
//
//go:fix inline
func (tx *Tx) Rating(pool string, id MemberID) (Rating, error) {
	return tx.RatingsTable().Get(pool, id)
}

// Ratings has moved.
//
//go:fix inline
func (tx *Tx) Ratings() ([]Rating, error) { return tx.RatingsTable().All() }

// Recount has moved.
//
//go:fix inline
func (tx *Tx) Recount() error { return tx.RatingsTable().Recount() }

// RedactRows has moved.
//
//go:fix inline
func (tx *Tx) RedactRows(line *LogLine) (bool, error) { return tx.Erasure().RedactRows(line) }

// RedoRows has moved.
//
//go:fix inline
func (tx *Tx) RedoRows(lines []LogLine) error { return tx.Backups().ReplayRows(lines) }

// Release has moved.
//
//go:fix inline
func (tx *Tx) Release(h HeldLetter) error { return tx.HeldLetters().Delete(h) }

// Relist has moved.
//
//go:fix inline
func (tx *Tx) Relist(game string, before, after []Seat) error {
	return tx.Seats().Reindex(game, before, after)
}

// RememberFingerprint has moved.
//
//go:fix inline
func (tx *Tx) RememberFingerprint(address, game string, w quote.Fingerprint) error {
	return tx.Fingerprints().Add(address, game, w)
}

// RemoveJob has moved.
//
//go:fix inline
func (tx *Tx) RemoveJob(seat SeatRef) error { return tx.BotJobs().Delete(seat) }

// ReplaceMessage has moved.
//
//go:fix inline
func (tx *Tx) ReplaceMessage(q Queued, p QueuedMessage) error {
	return tx.OutboxTable().ReplaceMessage(q, p)
}

// Requeue has moved.
//
//go:fix inline
func (tx *Tx) Requeue(q Queued) error { return tx.OutboxTable().Put(q) }

// Restored has moved.
//
//go:fix inline
func (tx *Tx) Restored() (time.Time, error) { return tx.Backups().RestoredAsOf() }

// Results has moved.
//
//go:fix inline
func (tx *Tx) Results(after int) ([]Result, error) { return tx.ResultsTable().After(after) }

// Revive has moved.
//
//go:fix inline
func (tx *Tx) Revive(q Queued) error { return tx.OutboxTable().Retry(q) }

// RewriteLines has moved.
//
//go:fix inline
func (tx *Tx) RewriteLines(edit func(*LogLine) (changed bool, err error)) error {
	return tx.Logbook().Rewrite(edit)
}

// Scenario has moved.
//
//go:fix inline
func (tx *Tx) Scenario(digest engine.Digest) ([]byte, error) { return tx.Games().Scenario(digest) }

// SeatsOf has moved.
//
//go:fix inline
func (tx *Tx) SeatsOf(id MemberID) ([]SeatRef, error) { return tx.Seats().HeldBy(id) }

// Seen has moved.
//
//go:fix inline
func (tx *Tx) Seen(letter engine.Digest) (SeenMark, error) { return tx.SeenLetters().Get(letter) }

// Sendable has moved.
//
//go:fix inline
func (tx *Tx) Sendable() ([]Queued, error) { return tx.OutboxTable().Sendable() }

// SetTimer has moved.
//
//go:fix inline
func (tx *Tx) SetTimer(a Timer) error { return tx.Timers().Set(a) }

// Tally has moved.
//
//go:fix inline
func (tx *Tx) Tally(day time.Time, address string, perAddress, inAll int) (bool, error) {
	return tx.Rates().AllowKeylessAnswer(day, address, perAddress, inAll)
}

// Timer has moved.
//
//go:fix inline
func (tx *Tx) Timer(errand TimerKind, name string) (Timer, error) {
	return tx.Timers().Get(errand, name)
}

// Title has moved.
//
//go:fix inline
func (tx *Tx) Title(pool string) (string, error) { return tx.RatingsTable().PoolTitle(pool) }

// Tournament has moved.
//
//go:fix inline
func (tx *Tx) Tournament(name string) (Tournament, error) { return tx.TournamentsTable().Get(name) }

// Tournaments has moved.
//
//go:fix inline
func (tx *Tx) Tournaments() ([]Tournament, error) { return tx.TournamentsTable().All() }

// UnfinishedTournaments has moved.
//
//go:fix inline
func (tx *Tx) UnfinishedTournaments() ([]Tournament, error) {
	return tx.TournamentsTable().Unfinished()
}

// UnjournalledPress has moved.
//
//go:fix inline
func (tx *Tx) UnjournalledPress(g Game) ([]engine.Press, error) {
	return tx.PressTable().Unjournalled(g)
}

// UnlistErased has moved.
//
//go:fix inline
func (tx *Tx) UnlistErased(asOf time.Time) error { return tx.Erasure().UnindexAddresses(asOf) }

// Unwrite has moved.
//
//go:fix inline
func (tx *Tx) Unwrite(q Queued) error { return tx.RenderJobs().Add(q) }

// UnwrittenLetters has moved.
//
//go:fix inline
func (tx *Tx) UnwrittenLetters() ([]RenderJob, error) { return tx.RenderJobs().All() }

// Waiting has moved.
//
//go:fix inline
func (tx *Tx) Waiting(q Queued) bool { return tx.OutboxTable().Has(q) }

// ErrBusy is no longer returned.
var ErrBusy = errors.New("the database is being read")

// Scrub has been replaced.
//
//go:fix inline
func (s *Store) Scrub() error { return s.Compact(context.Background()) }

// KeepForSlips has been renamed.
//
//go:fix inline
func (st *Staging) KeepForSlips(tx *Tx) error { return st.KeepForConfirmations(tx) }
