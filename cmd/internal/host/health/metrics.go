package health

import (
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// sample is one value of a gauge. Its labels are the program's own words, and need no escaping.
type sample struct {
	labels string
	value  int64
}

func unlabelled[N int | int64](value N) sample { return sample{value: int64(value)} }

func ofPart(part store.Part, value int64) sample {
	return sample{fmt.Sprintf("{part=%q}", part), value}
}

// unixTime is 0 for never.
func unixTime(t time.Time) int64 { return max(0, t.Unix()) }

func bit(on bool) int64 {
	if on {
		return 1
	}
	return 0
}

// writeMetrics writes a status in Prometheus's text format. Hosts' dashboards use the names, which must not change.
func writeMetrics(out io.Writer, s Status) {
	gauge := func(name, help string, samples ...sample) {
		fmt.Fprintf(out, "# HELP induna_%s %s\n# TYPE induna_%[1]s gauge\n", name, help)
		for _, sample := range samples {
			fmt.Fprintf(out, "induna_%s%s %d\n", name, sample.labels, sample.value)
		}
	}
	var failing []sample
	for _, part := range store.Parts() {
		isFailing := slices.ContainsFunc(s.Failures, func(f Failure) bool { return f.Part == part })
		failing = append(failing, ofPart(part, bit(isFailing)))
	}
	gauge("healthy", "1 if nothing is failing.", unlabelled(bit(s.Healthy)))
	gauge("failing", "1 if a part of the work is failing.", failing...)
	gauge("start_timestamp_seconds", "When the daemon started.", unlabelled(unixTime(s.Started)))
	gauge("last_success_timestamp_seconds", "When a part last worked, or 0.", ofPart(store.PartReading, unixTime(s.Reading.LastSuccess)),
		ofPart(store.PartSending, unixTime(s.Sending.LastSuccess)), ofPart(store.PartBackup, unixTime(s.Backup.LastSuccess)))
	gauge("outbox_letters", "Letters that have not been sent.",
		sample{`{state="waiting"}`, int64(s.Outbox.Waiting)}, sample{`{state="parked"}`, int64(s.Outbox.Parked)})
	gauge("outbox_oldest_timestamp_seconds", "When the oldest waiting letter was written, or 0.", unlabelled(unixTime(s.Outbox.Oldest)))
	gauge("failing_addresses", "Addresses that mail does not reach.", unlabelled(s.Outbox.FailingAddresses))
	gauge("budget_letters", "The most letters to send in 24 hours, or 0 for no limit.", unlabelled(s.Budget.PerDay))
	gauge("budget_used_letters", "Letters sent in the last 24 hours.", unlabelled(s.Budget.Sent))
	gauge("overdue_games", "Games that are past their deadline.", unlabelled(s.Overdue.Count))
	gauge("behind_timestamp_seconds", "When the oldest thing that is still undone fell due, or 0.", unlabelled(unixTime(s.BehindSince)))
	if s.Mailbox != nil && s.Mailbox.Bytes.Limit > 0 {
		gauge("mailbox_used_bytes", "What the mailbox holds, as its server counts.", unlabelled(s.Mailbox.Bytes.Used))
		gauge("mailbox_limit_bytes", "What the mailbox may hold.", unlabelled(s.Mailbox.Bytes.Limit))
	}
	if s.Mailbox != nil && s.Mailbox.Letters.Limit > 0 {
		gauge("mailbox_used_letters", "How many letters the mailbox holds.", unlabelled(s.Mailbox.Letters.Used))
		gauge("mailbox_limit_letters", "How many letters the mailbox may hold.", unlabelled(s.Mailbox.Letters.Limit))
	}
	if s.DiskFree != nil {
		gauge("disk_free_bytes", "Free space on the database's disk.", unlabelled(*s.DiskFree))
	}
}
