package tools

import (
	"context"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/trace"
)

// startToolSpan opens a span of your own inside the one that every tool call gets.
func startToolSpan(ctx context.Context, toolName string) trace.Span {
	_, span := otel.Tracer("tools").Start(ctx, "tool."+toolName)
	return span
}

var _ = startToolSpan
