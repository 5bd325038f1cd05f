package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"
	"github.com/inference-gateway/adk/server"
	"github.com/inference-gateway/adk/types"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/metric"
	"go.uber.org/zap"

	"example.com/agent/internal/adl/settings"
)

const (
	rememberedContexts = 1000
	rememberedMessages = 100
)

// executor turns a message into a finished task.
type executor struct {
	logger     *zap.Logger
	model      *model
	prompt     string
	iterations int
	tools      []checkedTool
	servers    []*mcpServer
	beforeTool server.BeforeToolCallback
	artifacts  server.ArtifactService
	calls      metric.Int64Counter

	mutex   sync.Mutex
	history map[string][]chatMessage
	oldest  []string
}

func (e *executor) Execute(ctx context.Context, request *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		if request.StoredTask == nil && !yield(a2a.NewSubmittedTask(request, request.Message), nil) {
			return
		}
		if !yield(a2a.NewStatusUpdateEvent(request, a2a.TaskStateWorking, nil), nil) {
			return
		}
		task := &types.Task{ID: string(request.TaskID), ContextID: request.ContextID}
		ctx := context.WithValue(ctx, server.TaskContextKey, task)
		if e.artifacts != nil {
			ctx = context.WithValue(ctx, server.ArtifactServiceContextKey, e.artifacts)
		}
		state := a2a.TaskStateCompleted
		answer, err := e.answer(ctx, task, messageText(request.Message))
		if err != nil {
			e.logger.Error("task failed", zap.String("task", task.ID), zap.Error(err))
			state, answer = a2a.TaskStateFailed, err.Error()
		}
		for _, artifact := range task.Artifacts {
			if !yield(artifactEvent(request, artifact), nil) {
				return
			}
		}
		message := a2a.NewMessageForTask(a2a.MessageRoleAgent, request, a2a.NewTextPart(answer))
		yield(a2a.NewStatusUpdateEvent(request, state, message), nil)
	}
}

func (e *executor) Cancel(_ context.Context, request *a2asrv.ExecutorContext) iter.Seq2[a2a.Event, error] {
	return func(yield func(a2a.Event, error) bool) {
		yield(a2a.NewStatusUpdateEvent(request, a2a.TaskStateCanceled, nil), nil)
	}
}

func messageText(message *a2a.Message) string {
	var lines []string
	for _, part := range message.Parts {
		if data, err := json.Marshal(part.Data()); err == nil && part.Data() != nil {
			lines = append(lines, string(data))
		} else if text := cmp.Or(part.Text(), string(part.URL())); text != "" {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines, "\n")
}

func (e *executor) answer(ctx context.Context, task *types.Task, text string) (string, error) {
	if e.model == nil {
		return text, nil
	}
	var messages []chatMessage
	if e.prompt != "" {
		messages = append(messages, chatMessage{Role: "system", Content: e.prompt})
	}
	question := chatMessage{Role: "user", Content: text}
	e.mutex.Lock()
	messages = append(append(messages, e.history[task.ContextID]...), question)
	e.mutex.Unlock()
	for range e.iterations {
		tools := slices.Clone(e.tools)
		for _, remote := range e.servers {
			tools = append(tools, remote.offered()...)
		}
		reply, err := e.model.complete(ctx, messages, tools)
		if err != nil {
			return "", err
		}
		if len(reply.ToolCalls) == 0 {
			e.remember(task.ContextID, question, reply)
			return reply.Content, nil
		}
		messages = append(messages, reply)
		for _, call := range reply.ToolCalls {
			messages = append(messages, chatMessage{Role: "tool", ToolCallID: call.ID, Content: e.observe(ctx, task, tools, call)})
		}
	}
	return "", fmt.Errorf("the model gave no answer in %d rounds", e.iterations)
}

func (e *executor) remember(id string, turn ...chatMessage) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.history[id] == nil {
		if e.oldest = append(e.oldest, id); len(e.oldest) > rememberedContexts {
			delete(e.history, e.oldest[0])
			e.oldest = e.oldest[1:]
		}
	}
	messages := append(e.history[id], turn...)
	e.history[id] = messages[max(0, len(messages)-rememberedMessages):]
}

// observe runs a call inside a span and words the outcome for the model.
func (e *executor) observe(ctx context.Context, task *types.Task, tools []checkedTool, call toolCall) string {
	name := call.Function.Name
	index := slices.IndexFunc(tools, func(tool checkedTool) bool { return tool.GetName() == name })
	if index < 0 {
		return fmt.Sprintf("Error: there is no tool named %q", name)
	}
	ctx, span := otel.Tracer(settings.Manifest.Name).Start(ctx, "tool."+name)
	defer span.End()
	output, err := e.call(ctx, task, tools[index], call.Function.Arguments)
	e.calls.Add(ctx, 1, metric.WithAttributes(attribute.String("tool", name), attribute.Bool("error", err != nil)))
	e.logger.Debug("tool called", zap.String("tool", name), zap.Bool("failed", err != nil))
	if err != nil {
		span.SetStatus(codes.Error, "the tool failed")
		return "Error: " + err.Error()
	}
	return output
}

func (e *executor) call(ctx context.Context, task *types.Task, tool checkedTool, arguments string) (output string, err error) {
	defer func() {
		if recover() != nil {
			e.logger.Error("tool panicked", zap.String("tool", tool.GetName()), zap.Stack("stack"))
			err = errors.New("the tool crashed")
		}
	}()
	var args map[string]any
	if err := json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(arguments), "{}")), &args); err != nil || args == nil {
		return "", errors.New("the arguments are not a JSON object")
	}
	if tool.schema != nil {
		if err := tool.schema.Validate(args); err != nil {
			return "", fmt.Errorf("invalid arguments: %w", err)
		}
	}
	if e.beforeTool != nil {
		state := map[string]any{}
		if claims := ctx.Value(claimsKey); claims != nil {
			state["authz.identity"] = claims
		}
		about := &server.ToolContext{AgentName: settings.Manifest.Name, TaskID: task.ID, ContextID: task.ContextID, State: state, Logger: e.logger}
		if refusal := e.beforeTool(ctx, tool.Tool, args, about); refusal != nil {
			reason, _ := json.Marshal(refusal)
			return "", fmt.Errorf("the call is not authorized: %s", reason)
		}
	}
	return tool.Execute(ctx, args)
}
