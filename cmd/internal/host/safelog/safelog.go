// Package safelog keeps secrets and people's addresses out of the daemon's log.
//
// Nothing logs them on purpose, but a mail server's complaint may quote whatever it was sent, and the log is beyond
// the reach of an erasure. So reply keys and the account's password are cut from every error, and mail addresses from
// everything. OAuth tokens change, so they are cut where they are used.
package safelog

import (
	"context"
	"log/slog"
	"strings"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
)

// New returns a logger that cleans each entry before it reaches a handler. Only the club's own address is left in.
func New(next slog.Handler, ownAddress, password string) *slog.Logger {
	return slog.New(handler{Handler: next, ownAddress: ownAddress, password: password})
}

type handler struct {
	slog.Handler
	ownAddress, password string
}

func (h handler) Handle(ctx context.Context, r slog.Record) error {
	clean := slog.NewRecord(r.Time, r.Level, h.withoutAddresses(r.Message), r.PC)
	r.Attrs(func(a slog.Attr) bool {
		clean.AddAttrs(h.clean(a))
		return true
	})
	return h.Handler.Handle(ctx, clean)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.Handler = h.Handler.WithAttrs(h.cleanAll(attrs))
	return h
}

func (h handler) WithGroup(name string) slog.Handler {
	h.Handler = h.Handler.WithGroup(name)
	return h
}

func (h handler) cleanAll(attrs []slog.Attr) []slog.Attr {
	clean := make([]slog.Attr, len(attrs))
	for i, a := range attrs {
		clean[i] = h.clean(a)
	}
	return clean
}

func (h handler) clean(a slog.Attr) slog.Attr {
	a.Value = a.Value.Resolve()
	if a.Value.Kind() == slog.KindGroup {
		a.Value = slog.GroupValue(h.cleanAll(a.Value.Group())...)
		return a
	}
	if err, ok := a.Value.Any().(error); ok {
		a.Value = slog.StringValue(message.StripKeys(mailer.Redact(err, h.password).Error()))
	}
	if text := a.Value.String(); strings.Contains(text, "@") {
		a.Value = slog.StringValue(h.withoutAddresses(text))
	}
	return a
}

func (h handler) withoutAddresses(text string) string {
	return message.ReplaceAddresses(text, func(address string) string {
		if strings.EqualFold(address, h.ownAddress) {
			return address
		}
		return "[address]"
	})
}
