package store

// Games is one subject of a transaction.
type Games struct{ tx *Tx }

// Games returns that subject.
func (tx *Tx) Games() Games { return Games{tx} }

// Seats is one subject of a transaction.
type Seats struct{ tx *Tx }

// Seats returns that subject.
func (tx *Tx) Seats() Seats { return Seats{tx} }

// Keys is one subject of a transaction.
type Keys struct{ tx *Tx }

// Keys returns that subject.
func (tx *Tx) Keys() Keys { return Keys{tx} }

// Answers is one subject of a transaction.
type Answers struct{ tx *Tx }

// Answers returns that subject.
func (tx *Tx) Answers() Answers { return Answers{tx} }

// BotJobs is one subject of a transaction.
type BotJobs struct{ tx *Tx }

// BotJobs returns that subject.
func (tx *Tx) BotJobs() BotJobs { return BotJobs{tx} }

// Journals is one subject of a transaction.
type Journals struct{ tx *Tx }

// Journals returns that subject.
func (tx *Tx) Journals() Journals { return Journals{tx} }

// Checkpoints is one subject of a transaction.
type Checkpoints struct{ tx *Tx }

// Checkpoints returns that subject.
func (tx *Tx) Checkpoints() Checkpoints { return Checkpoints{tx} }

// Press is one subject of a transaction.
type Press struct{ tx *Tx }

// PressTable returns that subject.
func (tx *Tx) PressTable() Press { return Press{tx} }

// ErasedPress is one subject of a transaction.
type ErasedPress struct{ tx *Tx }

// ErasedPress returns that subject.
func (tx *Tx) ErasedPress() ErasedPress { return ErasedPress{tx} }

// Files is one subject of a transaction.
type Files struct{ tx *Tx }

// FilesTable returns that subject.
func (tx *Tx) FilesTable() Files { return Files{tx} }

// Members is one subject of a transaction.
type Members struct{ tx *Tx }

// MembersTable returns that subject.
func (tx *Tx) MembersTable() Members { return Members{tx} }

// Confirmations is one subject of a transaction.
type Confirmations struct{ tx *Tx }

// ConfirmationsTable returns that subject.
func (tx *Tx) ConfirmationsTable() Confirmations { return Confirmations{tx} }

// Offers is one subject of a transaction.
type Offers struct{ tx *Tx }

// OffersTable returns that subject.
func (tx *Tx) OffersTable() Offers { return Offers{tx} }

// Ladders is one subject of a transaction.
type Ladders struct{ tx *Tx }

// LaddersTable returns that subject.
func (tx *Tx) LaddersTable() Ladders { return Ladders{tx} }

// Tournaments is one subject of a transaction.
type Tournaments struct{ tx *Tx }

// TournamentsTable returns that subject.
func (tx *Tx) TournamentsTable() Tournaments { return Tournaments{tx} }

// Results is one subject of a transaction.
type Results struct{ tx *Tx }

// ResultsTable returns that subject.
func (tx *Tx) ResultsTable() Results { return Results{tx} }

// Ratings is one subject of a transaction.
type Ratings struct{ tx *Tx }

// RatingsTable returns that subject.
func (tx *Tx) RatingsTable() Ratings { return Ratings{tx} }

// Newsletter is one subject of a transaction.
type Newsletter struct{ tx *Tx }

// Newsletter returns that subject.
func (tx *Tx) Newsletter() Newsletter { return Newsletter{tx} }

// Timers is one subject of a transaction.
type Timers struct{ tx *Tx }

// Timers returns that subject.
func (tx *Tx) Timers() Timers { return Timers{tx} }

// Uptime is one subject of a transaction.
type Uptime struct{ tx *Tx }

// Uptime returns that subject.
func (tx *Tx) Uptime() Uptime { return Uptime{tx} }

// Outbox is one subject of a transaction.
type Outbox struct{ tx *Tx }

// OutboxTable returns that subject.
func (tx *Tx) OutboxTable() Outbox { return Outbox{tx} }

// Sent is one subject of a transaction.
type Sent struct{ tx *Tx }

// Sent returns that subject.
func (tx *Tx) Sent() Sent { return Sent{tx} }

// RenderJobs is one subject of a transaction.
type RenderJobs struct{ tx *Tx }

// RenderJobs returns that subject.
func (tx *Tx) RenderJobs() RenderJobs { return RenderJobs{tx} }

// Circulars is one subject of a transaction.
type Circulars struct{ tx *Tx }

// Circulars returns that subject.
func (tx *Tx) Circulars() Circulars { return Circulars{tx} }

// FailingAddresses is one subject of a transaction.
type FailingAddresses struct{ tx *Tx }

// FailingAddresses returns that subject.
func (tx *Tx) FailingAddresses() FailingAddresses { return FailingAddresses{tx} }

// Delivery is one subject of a transaction.
type Delivery struct{ tx *Tx }

// Delivery returns that subject.
func (tx *Tx) Delivery() Delivery { return Delivery{tx} }

// SeenLetters is one subject of a transaction.
type SeenLetters struct{ tx *Tx }

// SeenLetters returns that subject.
func (tx *Tx) SeenLetters() SeenLetters { return SeenLetters{tx} }

// HeldLetters is one subject of a transaction.
type HeldLetters struct{ tx *Tx }

// HeldLetters returns that subject.
func (tx *Tx) HeldLetters() HeldLetters { return HeldLetters{tx} }

// Rates is one subject of a transaction.
type Rates struct{ tx *Tx }

// Rates returns that subject.
func (tx *Tx) Rates() Rates { return Rates{tx} }

// Fingerprints is one subject of a transaction.
type Fingerprints struct{ tx *Tx }

// Fingerprints returns that subject.
func (tx *Tx) Fingerprints() Fingerprints { return Fingerprints{tx} }

// Mailboxes is one subject of a transaction.
type Mailboxes struct{ tx *Tx }

// Mailboxes returns that subject.
func (tx *Tx) Mailboxes() Mailboxes { return Mailboxes{tx} }

// Logbook is one subject of a transaction.
type Logbook struct{ tx *Tx }

// Logbook returns that subject.
func (tx *Tx) Logbook() Logbook { return Logbook{tx} }

// Backups is one subject of a transaction.
type Backups struct{ tx *Tx }

// Backups returns that subject.
func (tx *Tx) Backups() Backups { return Backups{tx} }

// Erasure is one subject of a transaction.
type Erasure struct{ tx *Tx }

// Erasure returns that subject.
func (tx *Tx) Erasure() Erasure { return Erasure{tx} }

// Purges is one subject of a transaction.
type Purges struct{ tx *Tx }

// PurgesTable returns that subject.
func (tx *Tx) PurgesTable() Purges { return Purges{tx} }
