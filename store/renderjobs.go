package store

// RenderJob is for a letter that has its place in the outbox, but whose long text has yet to be made.
type RenderJob struct {
	// ID is the letter's.
	ID uint64 `json:"id"`
	// Version rises each time that the letter must be rendered afresh, so that work which was already under way is not kept.
	Version int `json:"version,omitempty"`
}

func (job RenderJob) key() []byte { return numbered(nil, job.ID) }

// RenderJobs keeps letters from going until they have been rendered, which is done outside any transaction.
type RenderJobs struct{ tx *Tx }

// RenderJobs gives access to the letters that have yet to be rendered.
func (tx *Tx) RenderJobs() RenderJobs { return RenderJobs{tx} }

// Add keeps a letter from going until it has been rendered afresh.
func (r RenderJobs) Add(q Queued) error {
	earlier, err := optional(get[RenderJob](r.tx, renderJobsBucket, q.key()))
	if err != nil {
		return err
	}
	return put(r.tx, renderJobsBucket, q.key(), RenderJob{ID: q.ID, Version: earlier.Version + 1})
}

// AddForLastQueued is Add for the letter that was queued last.
func (r RenderJobs) AddForLastQueued() error {
	return r.Add(Queued{ID: r.tx.Outbox().LastID()})
}

// Has reports whether a letter has yet to be rendered.
func (r RenderJobs) Has(q Queued) bool { return r.tx.bucket(renderJobsBucket).has(q.key()) }

// All lists the jobs, oldest first.
func (r RenderJobs) All() ([]RenderJob, error) {
	return scan[RenderJob](r.tx, renderJobsBucket, nil)
}

// Letter returns the label of a job's letter, or ErrNotFound if that is no longer waiting.
func (r RenderJobs) Letter(job RenderJob) (Queued, error) {
	return get[Queued](r.tx, outboxBucket, job.key())
}

// Finish lets a letter go. It reports false, and does nothing, if the letter has to be rendered again.
func (r RenderJobs) Finish(job RenderJob) (finished bool, err error) {
	stored, err := optional(get[RenderJob](r.tx, renderJobsBucket, job.key()))
	if err != nil || stored != job {
		return false, err
	}
	if err := r.tx.bucket(renderJobsBucket).delete(job.key()); err != nil {
		return false, err
	}
	return true, nil
}
