package dev.nixie.source.sqs;

import static java.util.stream.Collectors.toCollection;

import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.SqsClientBuilder;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueDoesNotExistException;

/// The queues of one AWS account in one region, or of an endpoint that stands in for it. It
/// connects on first use, with the user's own AWS credentials.
public final class SqsAccount implements AutoCloseable {
  /// As many as the JDK keeps connections open to one host.
  static final int AT_ONCE = 5;

  private static final Duration TIMEOUT = Duration.ofSeconds(8);

  private final String name;
  private final String region;
  private final @Nullable URI endpoint;
  private final String profile;
  private final Map<Boolean, SqsClient> clients = new HashMap<>();
  private final Map<String, String> urls = new ConcurrentHashMap<>();
  private final List<Stock> stocks = new CopyOnWriteArrayList<>();
  private boolean closed;

  public SqsAccount(String name, Setting connection) {
    connection.only("sqs", "endpoint", "aws-profile");
    this.name = name;
    this.region = connection.get("sqs").text().strip().toLowerCase(Locale.ROOT);
    this.profile = connection.get("aws-profile").text("");
    String address = connection.get("endpoint").text("").strip();
    if (!region.matches("[a-z][a-z0-9-]{1,30}")) {
      throw connection
          .get("sqs")
          .problem("write the region, as in eu-west-1. An address belongs in `endpoint`.");
    } else if (!address.isEmpty() && !address.matches("https?://[\\w.-]+(:\\d{1,5})?/?")) {
      throw connection.get("endpoint").problem("write it as https://HOST or http://HOST:PORT.");
    }
    this.endpoint = address.isEmpty() ? null : URI.create(address);
  }

  /// `SQS in eu-west-1`. It asks nothing.
  public String title() {
    return endpoint == null ? "SQS in " + region : "SQS at " + endpoint.getAuthority();
  }

  public SortedSet<String> queueNames() {
    return ask(
        "ListQueues",
        client ->
            client.listQueuesPaginator(request -> request.maxResults(1_000)).queueUrls().stream()
                .map(SqsAccount::nameIn)
                .collect(toCollection(TreeSet::new)));
  }

  /// About how many messages it holds.
  public long depth(String queue) {
    return queue(queue).depth();
  }

  /// The names of the queues whose redrive policy leads to this one.
  public List<String> feeders(String queue) {
    // Without a page size, the answer has no token for the next page.
    return ask(
        "ListDeadLetterSourceQueues on " + queue,
        client ->
            client
                .listDeadLetterSourceQueuesPaginator(
                    request -> request.queueUrl(url(queue)).maxResults(1_000))
                .queueUrls()
                .stream()
                .map(SqsAccount::nameIn)
                .sorted()
                .toList());
  }

  /// As it is now. Asking changes nothing.
  SqsQueue queue(String queue) {
    String url = url(queue);
    return new SqsQueue(
        queue,
        url,
        ask(
            "GetQueueAttributes on " + queue,
            client ->
                client
                    .getQueueAttributes(
                        request -> request.queueUrl(url).attributeNames(QueueAttributeName.ALL))
                    .attributesAsStrings()));
  }

  /// Throws a [Problem] whose cause is the SDK's failure.
  ///
  /// @param what the action, as a policy names it
  <T> T ask(String what, Function<SqsClient, T> request) {
    return call(true, what, request);
  }

  /// Like [#ask], but never tried again: the first try may have arrived.
  <T> T askOnce(String what, Function<SqsClient, T> request) {
    return call(false, what, request);
  }

  /// It is released when the account is closed.
  Stock stock(String queue, Duration hideFor) {
    var stock = new Stock(this, queue, hideFor);
    stocks.add(stock);
    return stock;
  }

  String url(String queue) {
    return urls.computeIfAbsent(
        queue,
        _ ->
            ask(
                "GetQueueUrl on " + queue,
                client -> client.getQueueUrl(request -> request.queueName(queue)).queueUrl()));
  }

  /// The last part of a URL or an ARN.
  static String nameIn(String address) {
    return address.substring(Math.max(address.lastIndexOf('/'), address.lastIndexOf(':')) + 1);
  }

  /// Does the work for each, a few at a time, and gives the answers in order.
  static <T, R> List<R> each(List<T> parts, Function<T, R> work) {
    return parts.stream().gather(Gatherers.mapConcurrent(AT_ONCE, work)).toList();
  }

  @Override
  public void close() {
    stocks.forEach(Stock::close);
    synchronized (this) {
      closed = true;
      clients.values().forEach(SqsClient::close);
    }
  }

  private <T> T call(boolean retrying, String what, Function<SqsClient, T> request) {
    String where = name + " (" + title() + ")";
    try {
      return request.apply(client(retrying));
    } catch (QueueDoesNotExistException e) {
      throw new Problem(
          "There is no queue " + what.replaceFirst(".* on ", "") + " in " + where + ".", e);
    } catch (AwsServiceException e) {
      AwsErrorDetails said = e.awsErrorDetails();
      throw new Problem(
          "%s refused sqs:%s: %s (%s)."
              .formatted(where, what, said.errorMessage(), said.errorCode()),
          e);
    } catch (SdkException | IllegalStateException e) {
      throw new Problem(
          String.valueOf(e.getMessage()).contains("redentials")
              ? "There are no AWS credentials for "
                  + where
                  + ". Log in as for the aws command, or set `aws-profile` for the connection."
              : "Cannot reach " + where + ": " + e.getMessage(),
          e);
    }
  }

  private synchronized SqsClient client(boolean retrying) {
    if (closed) {
      throw new Problem(name + " is closed.");
    }
    return clients.computeIfAbsent(
        retrying,
        _ -> {
          SqsClientBuilder builder =
              SqsClient.builder()
                  .region(Region.of(region))
                  .endpointOverride(endpoint)
                  .httpClientBuilder(
                      UrlConnectionHttpClient.builder()
                          .connectionTimeout(TIMEOUT)
                          .socketTimeout(TIMEOUT))
                  .overrideConfiguration(config ->
                      config.retryStrategy(
                          retrying
                              ? AwsRetryStrategy.standardRetryStrategy()
                              : AwsRetryStrategy.doNotRetry()));
          return (profile.isEmpty()
                  ? builder
                  : builder.credentialsProvider(ProfileCredentialsProvider.create(profile)))
              .build();
        });
  }
}
