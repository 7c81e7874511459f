package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/induna/induna/cmd/internal/host/health"

	"github.com/induna/induna/mailer/message"
)

// healthTable is [health].
type healthTable struct {
	// Port is nil if the endpoints are off.
	Port       *int   `toml:"port"`
	Host       string `toml:"host"`
	AlertTo    string `toml:"alert_to"`
	AlertAfter string `toml:"alert_after"`
}

func (t healthTable) endpoints() (at netip.AddrPort, err error) {
	host, err := netip.ParseAddr(cmp.Or(t.Host, "127.0.0.1"))
	if strings.EqualFold(t.Host, "localhost") {
		host, err = netip.ParseAddr("127.0.0.1")
	}
	switch {
	case err != nil:
		return at, fmt.Errorf(`health.host: %q is not an IP address alone, such as "127.0.0.1", or "0.0.0.0" for every network; `+
			`the port has a setting of its own`, t.Host)
	case t.Port == nil && t.Host != "":
		return at, errors.New("health.host does nothing without health.port")
	case t.Port == nil:
		return at, nil
	case *t.Port < 1 || !isPort(*t.Port):
		return at, errors.New("health.port must be from 1 to 65535; leave it out to have no endpoints")
	}
	return netip.AddrPortFrom(host, uint16(*t.Port)), nil
}

func (t healthTable) alerts(master, moderator string) (a health.Alerts, err error) {
	a.After, err = Duration("health.alert_after", cmp.Or(t.AlertAfter, "1h"))
	if err != nil {
		return a, err
	}
	switch {
	case t.AlertTo == "":
		a.To = master
	case !strings.EqualFold(t.AlertTo, "off"):
		a.To, err = message.ParseAddress(t.AlertTo)
		if err != nil {
			return a, fmt.Errorf(`health.alert_to must be an address or "off": %w`, err)
		}
		if strings.EqualFold(a.To, moderator) {
			return a, errors.New("health.alert_to is the moderator's own address, where nobody would read the letters")
		}
	}
	return a, nil
}
