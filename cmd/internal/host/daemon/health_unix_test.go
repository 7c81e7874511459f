//go:build unix

package daemon

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/mailer"
)

func TestAFailureReachesSystemdAndTheEndpoints(t *testing.T) {
	// A test's own folder can be too long for a socket's address.
	sockets, err := os.MkdirTemp("/tmp", "notify") //nolint:usetesting // See above.
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(sockets)) })
	systemd, err := net.ListenPacket("unixgram", filepath.Join(sockets, "s"))
	must(t, err)
	defer systemd.Close()
	t.Setenv("NOTIFY_SOCKET", systemd.LocalAddr().String())

	// This stands for mail servers that hang up, and for whatever has a port first.
	server, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer server.Close()
	go func() {
		for conn, err := server.Accept(); err == nil; conn, err = server.Accept() {
			_ = conn.Close()
		}
	}()
	taken := netip.MustParseAddrPort(server.Addr().String())
	c, err := config.Load(t.TempDir(), "")
	c.Rules = games.All()
	c.Kits = games.Kits()
	must(t, err)
	c.Backups.Folder = filepath.Join(c.Data, "a-file")
	c.PostOffice = config.Ports{}
	c.Endpoints = taken
	c.Archive = filepath.Join(c.Backups.Folder, "site")
	must(t, os.WriteFile(c.Backups.Folder, nil, 0o600))
	if err := Run(t.Context(), c, slog.DiscardHandler, func() { t.Error("ready") }); err == nil || !strings.Contains(err.Error(), "health.port") {
		t.Fatalf("with the port taken: %v", err)
	}

	serveUntil := func(want string) {
		t.Helper()
		spare, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		c.Endpoints = netip.MustParseAddrPort(spare.Addr().String())
		must(t, spare.Close())
		ctx, stop := context.WithCancel(t.Context())
		stopped := make(chan error, 1)
		go func() { stopped <- Run(ctx, c, slog.DiscardHandler, func() {}) }()
		defer func() { stop(); must(t, <-stopped) }()
		must(t, systemd.SetDeadline(time.Now().Add(time.Minute)))
		for heard := ""; !strings.Contains(heard, "READY=1\n") || !strings.Contains(heard, "STATUS="+want+"\n"); {
			datagram := make([]byte, 200)
			n, _, err := systemd.ReadFrom(datagram)
			heard += string(datagram[:n]) + "\n"
			if err != nil {
				t.Fatalf("%v, after %q", err, heard)
			}
		}
		answer, err := http.Get("http://" + c.Endpoints.String() + "/healthz")
		must(t, err)
		defer answer.Body.Close()
		if body, err := io.ReadAll(answer.Body); err != nil || string(body) != want+"\n" || (answer.StatusCode == http.StatusOK) != (want == "ok") {
			t.Errorf("%s: %s, %v", answer.Status, body, err)
		}
	}
	// Nothing is pruned while it cannot be known which backups there are.
	serveUntil("failing: mailbox, backup, archive")
	must(t, os.Remove(c.Backups.Folder))
	c.Backups.Keep = 0
	c.Archive = ""
	serveUntil("ok")
	t.Setenv("PASSWORD", "open-sesame")
	silent := config.Server{Host: "127.0.0.1", Port: int(taken.Port()), Security: mailer.ImplicitTLS}
	c.Mail = &config.Mail{Address: c.Address, PasswordEnv: "PASSWORD", IMAP: silent, SMTP: silent}
	serveUntil("failing: reading")
}
