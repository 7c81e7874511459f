package webmail

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/postoffice"
)

const (
	// mailTimeout limits each exchange with the post office.
	mailTimeout = 20 * time.Second
	// stopGrace lets a letter that is being sent finish when the page closes.
	stopGrace = 2 * time.Second
)

//go:embed pages static
var files embed.FS

// Options is all that the page knows of a club.
type Options struct {
	Office postoffice.Details
	// Moderator is the moderator's address.
	Moderator string
	// Games gives the names of the games, their roles and their boards.
	Games engine.Library
	// Courses names those that have lessons.
	Courses []string
	// KeylessLimitSet is true if the host has set a limit on answers to letters with no key. It then
	// holds for the page's letters too. Otherwise they bear the message.PageMark, which frees them from it.
	KeylessLimitSet bool
	// If Port is taken, any free one is used.
	Port int
	Log  *slog.Logger
}

// Server is a running page.
type Server struct {
	// URL is the page's address. Link opens it without the password, so it is a secret.
	URL, Link string

	options Options
	// startMenu is made when it is first shown, since that reads every built-in board.
	startMenu   func() startMenu
	pages       *template.Template
	credentials credentials
	sendLock    sendLock
	http        *http.Server
	// endWaits ends the requests that are waiting for mail.
	endWaits context.CancelFunc
	stopped  chan struct{}
}

// Open starts serving on loopback. The link and all logins last until Close.
func Open(options Options) (*Server, error) {
	pages, err := template.New("").Funcs(pageFuncs).ParseFS(files, "pages/*.html")
	if err != nil {
		return nil, fmt.Errorf("reading the templates of the post office's page: %w", err)
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", options.Port))
	if err != nil {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, fmt.Errorf("opening the post office's page: %w", err)
		}
	}
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{
		URL: "http://" + listener.Addr().String(), options: options, startMenu: sync.OnceValue(func() startMenu { return newStartMenu(options) }), pages: pages, endWaits: cancel, stopped: make(chan struct{}),
		// A browser shares cookies among a host's ports, so each club names its own.
		credentials: credentials{cookie: "induna-" + port, token: rand.Text(), session: rand.Text()},
	}
	s.Link = s.URL + "/login?token=" + s.credentials.token
	s.http = &http.Server{
		Handler: guard(s.routes()), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, WriteTimeout: 2 * time.Minute, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 64 << 10, ErrorLog: slog.NewLogLogger(options.Log.Handler(), slog.LevelWarn),
	}
	go func() {
		defer close(s.stopped)
		if err := s.http.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			options.Log.Error("the post office's page stopped listening", "error", err)
		}
	}()
	return s, nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /static/{file}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, files, "static/"+r.PathValue("file"))
	})
	mux.Handle("GET /login", s.public(s.logInByLink))
	mux.Handle("POST /login", s.public(s.logInByPassword))
	// These two show nothing private. The login's cookie reaches only what is under /m/.
	mux.Handle("GET /{$}", s.public(switchMailbox))
	mux.Handle("GET /", s.public(func(http.ResponseWriter, *http.Request) error { return errNoPage }))
	for pattern, handle := range map[string]func(*request) error{
		"GET /m/{name}/{folder}":                  (*request).showFolder,
		"GET /m/{name}/{folder}/{id}":             (*request).showLetter,
		"GET /m/{name}/{folder}/{id}/html":        (*request).showHTML,
		"GET /m/{name}/{folder}/{id}/part/{part}": (*request).showEnclosure,
		"GET /m/{name}/start":                     (*request).showStart,
		"GET /m/{name}/write":                     (*request).showBlankLetter,
		"GET /m/{name}/posted":                    (*request).showPosted,
		"GET /m/{name}/news":                      (*request).awaitNews,
		"POST /m/{name}/start":                    (*request).startPractice,
		"POST /m/{name}/learn":                    (*request).startCourse,
		"POST /m/{name}/challenge":                (*request).challengeFriend,
		"POST /m/{name}/write":                    (*request).sendFresh,
		"POST /m/{name}/{folder}/{id}":            (*request).sendReply,
	} {
		mux.Handle(pattern, s.private(s.inMailbox(handle)))
	}
	return mux
}

// Close stops serving.
func (s *Server) Close() error {
	s.endWaits()
	ctx, cancel := context.WithTimeout(context.Background(), stopGrace)
	defer cancel()
	err := s.http.Shutdown(ctx)
	// A browser keeps spare connections open, which Shutdown would wait for.
	if errors.Is(err, context.DeadlineExceeded) {
		err = s.http.Close()
	}
	<-s.stopped
	return err
}
