/// SQS dead-letter queues.
@NullMarked
package dev.nixie.source.sqs;

import org.jspecify.annotations.NullMarked;
