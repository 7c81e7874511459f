package main

import (
	"context"
	"log/slog"
	"os"

	"github.com/induna/induna/cmd/internal/daemon"
)

type serveCommand struct {
	LogFormat string `enum:"text,json" default:"text" help:"How to write the log to standard error: text or json."`
}

func (s serveCommand) Run(ctx context.Context, c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, nil)
	if s.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, nil)
	}
	return daemon.Run(ctx, settings, handler, func() {})
}
