package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/inference-gateway/adk/server"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.uber.org/zap"

	"example.com/agent/internal/adl/settings"
)

var (
	unsafeInToolName = regexp.MustCompile(`[^A-Za-z0-9_-]`)
	anyURL           = regexp.MustCompile(`https?://[^\s"]+`)
)

// mcpServer keeps one MCP server connected and its tool list fresh.
type mcpServer struct {
	name      string
	transport func() mcp.Transport
	tools     atomic.Pointer[[]checkedTool]

	dialTimeout, callTimeout, refresh, retry, longestRetry time.Duration

	attempts int
}

func mcpServers() (servers []*mcpServer, err error) {
	overrides := settings.List("A2A_MCP_SERVERS")
	var declared []settings.MCPServer
	for _, entry := range settings.Manifest.MCPServers {
		if entry.Transport == "stdio" && settings.Serverless() {
			continue
		}
		if entry.Transport == "http" && len(overrides) > 0 {
			entry.URL, overrides = overrides[0], overrides[1:]
		}
		declared = append(declared, entry)
	}
	for index, address := range overrides {
		declared = append(declared, settings.MCPServer{Name: fmt.Sprintf("mcp%d", index+1), Transport: "http", URL: address})
	}
	for _, entry := range declared {
		transport, err := mcpTransport(entry)
		if err != nil {
			return nil, err
		}
		servers = append(servers, &mcpServer{
			name:         entry.Name,
			transport:    transport,
			dialTimeout:  settings.Duration("A2A_MCP_DIAL_TIMEOUT", 30*time.Second),
			callTimeout:  settings.Duration("A2A_MCP_CALL_TIMEOUT", 30*time.Second),
			refresh:      settings.Duration("A2A_MCP_REFRESH_INTERVAL", 5*time.Minute),
			retry:        settings.Duration("A2A_MCP_RETRY_INTERVAL", 2*time.Second),
			longestRetry: settings.Duration("A2A_MCP_RETRY_MAX_INTERVAL", 30*time.Second),
			attempts:     settings.Int("A2A_MCP_MAX_RETRIES", 0),
		})
	}
	return servers, nil
}

func mcpTransport(entry settings.MCPServer) (func() mcp.Transport, error) {
	if entry.Transport == "stdio" {
		program, args, environment := settings.Expand(entry.Command), []string{}, []string{}
		for _, arg := range entry.Args {
			args = append(args, settings.Expand(arg))
		}
		for _, name := range strings.Fields("HOME LANG LOGNAME PATH SHELL SYSTEMROOT TEMP TERM TMPDIR USER USERPROFILE") {
			if value, found := os.LookupEnv(name); found {
				environment = append(environment, name+"="+value)
			}
		}
		for name, value := range entry.Env {
			environment = append(environment, name+"="+settings.Expand(value))
		}
		return func() mcp.Transport {
			command := exec.Command(program, args...)
			command.Env = environment
			return &mcp.CommandTransport{Command: command}
		}, nil
	}
	address, err := url.Parse(settings.Expand(entry.URL))
	if err != nil || address.Host == "" {
		return nil, fmt.Errorf("the MCP server %s has no valid URL", entry.Name)
	}
	headers := withHeaders{address.Scheme + address.Host, map[string]string{}}
	for name, value := range entry.Headers {
		headers.values[name] = settings.Expand(value)
	}
	client := &http.Client{Transport: headers}
	if entry.Transport == "sse" {
		return func() mcp.Transport { return &mcp.SSEClientTransport{Endpoint: address.String(), HTTPClient: client} }, nil
	}
	if strings.Trim(address.Path, "/") == "" {
		address.Path = settings.Text("A2A_MCP_ENDPOINT", "/mcp")
	}
	return func() mcp.Transport {
		return &mcp.StreamableClientTransport{Endpoint: address.String(), HTTPClient: client, DisableStandaloneSSE: true}
	}, nil
}

// withHeaders sends the headers to one origin only, so that a redirect can't carry them off.
type withHeaders struct {
	origin string
	values map[string]string
}

func (h withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme+request.URL.Host == h.origin {
		request = request.Clone(request.Context())
		for name, value := range h.values {
			request.Header.Set(name, value)
		}
	}
	return http.DefaultTransport.RoundTrip(request)
}

// withoutURLs hides addresses, whose query may hold a key.
func withoutURLs(err error) error { return errors.New(anyURL.ReplaceAllString(err.Error(), "<url>")) }

func (s *mcpServer) offered() []checkedTool {
	if tools := s.tools.Load(); tools != nil {
		return *tools
	}
	return nil
}

// maintain runs until the context ends, and calls tried once the first attempt is over.
func (s *mcpServer) maintain(ctx context.Context, logger *zap.Logger, tried func()) {
	tried = sync.OnceFunc(tried)
	for failures, delay := 0, s.retry; ; delay = min(2*delay, s.longestRetry) {
		err := s.serve(ctx, func() { failures, delay = 0, s.retry; tried() })
		s.tools.Store(nil)
		tried()
		if ctx.Err() != nil {
			return
		}
		logger.Warn("MCP server unavailable", zap.String("server", s.name), zap.Error(withoutURLs(err)))
		if failures++; s.attempts > 0 && failures > s.attempts || !sleep(ctx, delay) {
			return
		}
	}
}

func (s *mcpServer) serve(ctx context.Context, listed func()) error {
	dial, cancel := context.WithTimeout(ctx, s.dialTimeout)
	defer cancel()
	client := mcp.NewClient(&mcp.Implementation{Name: settings.Manifest.Name, Version: settings.Manifest.Version}, nil)
	session, err := client.Connect(dial, s.transport(), nil)
	if err != nil {
		return err
	}
	defer func() { _ = session.Close() }()
	alive, lost := context.WithCancel(ctx)
	defer lost()
	go func() { _ = session.Wait(); lost() }()
	for {
		if err := s.list(alive, session); err != nil {
			return err
		}
		listed()
		if !sleep(alive, s.refresh) {
			return errors.New("the connection closed")
		}
	}
}

func (s *mcpServer) list(ctx context.Context, session *mcp.ClientSession) error {
	ctx, cancel := context.WithTimeout(ctx, s.dialTimeout)
	defer cancel()
	var tools []checkedTool
	for remote, err := range session.Tools(ctx, nil) {
		if err != nil {
			return err
		}
		schema, _ := remote.InputSchema.(map[string]any)
		name := unsafeInToolName.ReplaceAllString(s.name+"__"+remote.Name, "_")
		tool := server.NewBasicTool(name, remote.Description, schema, func(ctx context.Context, args map[string]any) (string, error) {
			return s.call(ctx, session, remote.Name, args)
		})
		compiled, _ := CompileSchema(tool)
		tools = append(tools, checkedTool{tool, compiled})
	}
	s.tools.Store(&tools)
	return nil
}

func (s *mcpServer) call(ctx context.Context, session *mcp.ClientSession, name string, args map[string]any) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.callTimeout)
	defer cancel()
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: args})
	if err != nil {
		return "", withoutURLs(err)
	}
	var lines []string
	for _, content := range result.Content {
		if text, isText := content.(*mcp.TextContent); isText {
			lines = append(lines, text.Text)
		} else if encoded, err := json.Marshal(content); err == nil {
			lines = append(lines, string(encoded))
		}
	}
	structured, _ := json.Marshal(result.StructuredContent)
	output := cmp.Or(strings.Join(lines, "\n"), string(structured))
	if result.IsError {
		return "", errors.New(output)
	}
	return output, nil
}
