package daemon

import (
	"context"
	"log/slog"
	"strings"

	"github.com/induna/induna/mailer"
)

// discreet takes keys and the password out of logged errors. Nothing logs them
// on purpose, but a server's complaint may quote what it was sent.
type discreet struct {
	slog.Handler
	password string
}

func (d discreet) Handle(ctx context.Context, r slog.Record) error {
	clean := slog.NewRecord(r.Time, r.Level, r.Message, r.PC)
	r.Attrs(func(a slog.Attr) bool {
		if err, ok := a.Value.Any().(error); ok {
			text := mailer.StripKeys(err.Error())
			if d.password != "" {
				text = strings.ReplaceAll(text, d.password, "[password removed]")
			}
			a = slog.String(a.Key, text)
		}
		clean.AddAttrs(a)
		return true
	})
	return d.Handler.Handle(ctx, clean)
}

func (d discreet) WithAttrs(attrs []slog.Attr) slog.Handler {
	return discreet{d.Handler.WithAttrs(attrs), d.password}
}

func (d discreet) WithGroup(name string) slog.Handler {
	return discreet{d.Handler.WithGroup(name), d.password}
}
