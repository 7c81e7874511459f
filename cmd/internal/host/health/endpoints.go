package health

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// Serve answers /healthz and /metrics at an address until stop is called. Neither
// names an address, a game or a reason, since neither asks who is calling.
func (w *Watch) Serve(at netip.AddrPort) (stop func() error, err error) {
	listener, err := net.Listen("tcp", at.String())
	if err != nil {
		return nil, fmt.Errorf("opening the health endpoints, at health.host and health.port: %w", err)
	}
	const patience = 10 * time.Second
	server := &http.Server{Handler: w.handler(), ReadTimeout: patience, WriteTimeout: patience, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 16 << 10}
	done := make(chan error, 1)
	go func() { done <- server.Serve(listener) }()
	return func() error {
		err := server.Close()
		if ended := <-done; !errors.Is(ended, http.ErrServerClosed) {
			err = errors.Join(err, ended)
		}
		return err
	}, nil
}

const unreadable = "failing: the database cannot be read"

func (w *Watch) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(out http.ResponseWriter, _ *http.Request) {
		var troubles []store.Failure
		err := w.Store.View(func(tx *store.Tx) error {
			return w.inspect(tx, func() { troubles = w.present() })
		})
		out.Header().Set("Cache-Control", "no-store")
		switch {
		case err != nil:
			http.Error(out, unreadable, http.StatusServiceUnavailable)
		case len(troubles) > 0:
			http.Error(out, headline(troubles), http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(out, headline(troubles))
		}
	})
	mux.HandleFunc("GET /metrics", func(out http.ResponseWriter, _ *http.Request) {
		status, err := w.Status()
		if err != nil {
			http.Error(out, unreadable, http.StatusServiceUnavailable)
			return
		}
		out.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
		writeMetrics(out, status)
	})
	return mux
}

// sample is one value of a gauge. Its labels are the program's own words, and need no escaping.
type sample struct {
	labels string
	value  int64
}

func only[N int | int64](value N) sample { return sample{value: int64(value)} }

func ofPart(part store.Part, value int64) sample {
	return sample{fmt.Sprintf("{part=%q}", part), value}
}

// stamp is 0 for never.
func stamp(t time.Time) int64 { return max(0, t.Unix()) }

func bit(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

// writeMetrics uses Prometheus's text format. The names are a promise.
func writeMetrics(out io.Writer, s Status) {
	gauge := func(name, help string, samples ...sample) {
		fmt.Fprintf(out, "# HELP induna_%s %s\n# TYPE induna_%[1]s gauge\n", name, help)
		for _, sample := range samples {
			fmt.Fprintf(out, "induna_%s%s %d\n", name, sample.labels, sample.value)
		}
	}
	var failing []sample
	for _, part := range store.Parts() {
		failing = append(failing, ofPart(part, bit(slices.ContainsFunc(s.Troubles, func(t Failure) bool { return t.Part == part }))))
	}
	gauge("healthy", "1 if nothing is failing.", only(bit(s.Healthy)))
	gauge("failing", "1 if a part of the work is failing.", failing...)
	gauge("start_timestamp_seconds", "When the daemon started.", only(stamp(s.Started)))
	gauge("last_success_timestamp_seconds", "When a part last worked, or 0.", ofPart(store.PartReading, stamp(s.Reading.LastSuccess)),
		ofPart(store.PartSending, stamp(s.Sending.LastSuccess)), ofPart(store.PartBackup, stamp(s.Backup.LastSuccess)))
	gauge("outbox_letters", "Letters that have not been sent.",
		sample{`{state="waiting"}`, int64(s.Outbox.Waiting)}, sample{`{state="parked"}`, int64(s.Outbox.Parked)})
	gauge("outbox_oldest_timestamp_seconds", "When the oldest waiting letter was written, or 0.", only(stamp(s.Outbox.Oldest)))
	gauge("failing_addresses", "Addresses that mail does not reach.", only(s.Outbox.FailingAddresses))
	gauge("budget_letters", "The most letters to send in 24 hours, or 0 for no limit.", only(s.Budget.PerDay))
	gauge("budget_used_letters", "Letters sent in the last 24 hours.", only(s.Budget.Sent))
	gauge("overdue_games", "Games that are past their deadline.", only(s.Overdue.Count))
	gauge("behind_timestamp_seconds", "When the oldest thing that is still undone fell due, or 0.", only(stamp(s.BehindSince)))
	if s.Mailbox != nil && s.Mailbox.Bytes.Limit > 0 {
		gauge("mailbox_used_bytes", "What the mailbox holds, as its server counts.", only(s.Mailbox.Bytes.Used))
		gauge("mailbox_limit_bytes", "What the mailbox may hold.", only(s.Mailbox.Bytes.Limit))
	}
	if s.Mailbox != nil && s.Mailbox.Letters.Limit > 0 {
		gauge("mailbox_used_letters", "How many letters the mailbox holds.", only(s.Mailbox.Letters.Used))
		gauge("mailbox_limit_letters", "How many letters the mailbox may hold.", only(s.Mailbox.Letters.Limit))
	}
	if s.DiskFree != nil {
		gauge("disk_free_bytes", "Free space on the database's disk.", only(*s.DiskFree))
	}
}
