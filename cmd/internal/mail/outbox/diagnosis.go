package outbox

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/induna/induna/store"
)

// diagnose sends a probe if one is called for, and runs a diagnosis if there is a new failure or one is due.
func (o *Outbox) diagnose(ctx context.Context) error {
	err := o.Store.View(func(tx *store.Tx) (err error) {
		o.state, err = tx.Delivery().Diagnosis()
		return err
	})
	if err != nil {
		return err
	}
	due := !o.state.Due.IsZero() && !o.state.Due.After(o.Now())
	if o.started && !o.state.Fresh && !due {
		return nil
	}
	probeAt := o.probeTime(o.state)
	if o.started && !probeAt.IsZero() && !probeAt.After(o.Now()) {
		if err := o.probe(ctx); err != nil {
			return err
		}
	}
	if !o.started && o.nothingToDiagnose() {
		o.started = true
		return nil
	}
	if err := o.updateDiagnosis(o.runDiagnosis); err != nil {
		return fmt.Errorf("diagnosing the failed letters: %w", err)
	}
	o.started = true
	return nil
}

// nothingToDiagnose spares a club with no failures a write as it starts, which a full disk would refuse.
func (o *Outbox) nothingToDiagnose() bool {
	var failed []store.Queued
	err := o.Store.View(func(tx *store.Tx) (err error) {
		failed, err = failedLetters(tx, o.Now())
		return err
	})
	idle := !o.state.Fresh && o.state.Due.IsZero() && o.state.Block == nil
	return err == nil && failed == nil && idle
}

// updateDiagnosis reads and changes the stored state in one transaction, since the inbox adds bounces to it too.
func (o *Outbox) updateDiagnosis(change func(*store.Tx, *store.Diagnosis) error) error {
	var state store.Diagnosis
	err := o.Store.Update(func(tx *store.Tx) (err error) {
		state, err = tx.Delivery().Diagnosis()
		if err != nil {
			return err
		}
		if err := change(tx, &state); err != nil {
			return err
		}
		return tx.Delivery().PutDiagnosis(state)
	})
	if err == nil {
		o.state = state
	}
	return err
}

// diagnosis is one pass over the failed letters, in one transaction, which decides whose fault each failure is.
type diagnosis struct {
	tx       *store.Tx
	state    *store.Diagnosis
	now      time.Time
	renderer Renderer
	log      *slog.Logger
	// host is the host's own address. A provider that bars the account may still carry mail to it.
	host string
	// kept are the letters that have lately been sent. They are read when first needed.
	kept []store.Queued
	// toUnmark lists, by ReasonPattern, the addresses whose failures have turned out to be the account's.
	toUnmark map[string][]string
}

// runAgainAt asks for another pass at a time, unless that is zero or one is due sooner.
func (d *diagnosis) runAgainAt(at time.Time) {
	if at.IsZero() {
		return
	}
	if d.state.Due.IsZero() || at.Before(d.state.Due) {
		d.state.Due = at.UTC()
	}
}

// runDiagnosis acts on all that is known of the failures, and sets when to do so again.
func (o *Outbox) runDiagnosis(tx *store.Tx, state *store.Diagnosis) error {
	d := &diagnosis{tx: tx, state: state, now: o.Now().UTC(), renderer: o.Renderer, log: o.Log, host: o.Host}
	state.Fresh = false
	state.Due = time.Time{}
	if !o.started {
		if err := d.resume(); err != nil {
			return err
		}
	}
	if err := d.applyProbe(); err != nil {
		return err
	}
	if err := d.recallUnmatched(); err != nil {
		return err
	}
	if err := d.classifyFailures(); err != nil {
		return err
	}
	d.runAgainAt(o.probeTime(*state))
	return nil
}

// resume has everything tried as the program starts, since the host may just have mended the account.
func (d *diagnosis) resume() error {
	if block := d.state.Block; block != nil {
		block.Until = d.now
		return nil
	}
	return releaseHeld(d.tx)
}
