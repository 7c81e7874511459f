package daemon

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"github.com/induna/induna/mailer"
)

// discreet takes keys and the password out of logged errors. Nothing logs them
// on purpose, but a server's complaint may quote what it was sent. Tokens change,
// so they are taken out where they are used.
type discreet struct {
	slog.Handler
	password string
}

func (d discreet) Handle(ctx context.Context, r slog.Record) error {
	clean := slog.NewRecord(r.Time, r.Level, r.Message, r.PC)
	r.Attrs(func(a slog.Attr) bool {
		clean.AddAttrs(d.clean(a)...)
		return true
	})
	return d.Handler.Handle(ctx, clean)
}

func (d discreet) clean(attrs ...slog.Attr) (all []slog.Attr) {
	for _, a := range attrs {
		a.Value = a.Value.Resolve()
		if a.Value.Kind() == slog.KindGroup {
			a.Value = slog.GroupValue(d.clean(a.Value.Group()...)...)
		} else if err, ok := a.Value.Any().(error); ok {
			a.Value = slog.StringValue(mailer.StripKeys(mailer.Redact(err, d.password).Error()))
		}
		all = append(all, a)
	}
	return all
}

func (d discreet) WithAttrs(attrs []slog.Attr) slog.Handler {
	return discreet{d.Handler.WithAttrs(d.clean(attrs...)), d.password}
}

func (d discreet) WithGroup(name string) slog.Handler {
	return discreet{d.Handler.WithGroup(name), d.password}
}

// unaddressed takes every mail address but the club's own out of what is logged. The log
// is beyond the reach of an erasure, and a server's complaint may quote anyone's address.
type unaddressed struct {
	slog.Handler
	own string
}

func (u unaddressed) Handle(ctx context.Context, r slog.Record) error {
	clean := slog.NewRecord(r.Time, r.Level, u.cleanText(r.Message), r.PC)
	r.Attrs(func(a slog.Attr) bool {
		clean.AddAttrs(u.clean(a)...)
		return true
	})
	return u.Handler.Handle(ctx, clean)
}

func (u unaddressed) clean(attrs ...slog.Attr) (all []slog.Attr) {
	for _, a := range attrs {
		a.Value = a.Value.Resolve()
		switch a.Value.Kind() {
		case slog.KindGroup:
			a.Value = slog.GroupValue(u.clean(a.Value.Group()...)...)
		case slog.KindString, slog.KindAny:
			text := fmt.Sprint(a.Value.Any())
			if strings.Contains(text, "@") {
				a.Value = slog.StringValue(u.cleanText(text))
			}
		default:
		}
		all = append(all, a)
	}
	return all
}

func (u unaddressed) cleanText(text string) string {
	return mailer.ReplaceAddresses(text, func(address string) string {
		if strings.EqualFold(address, u.own) {
			return address
		}
		return "[address]"
	})
}

func (u unaddressed) WithAttrs(attrs []slog.Attr) slog.Handler {
	return unaddressed{u.Handler.WithAttrs(u.clean(attrs...)), u.own}
}

func (u unaddressed) WithGroup(name string) slog.Handler {
	return unaddressed{u.Handler.WithGroup(name), u.own}
}
